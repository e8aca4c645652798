"""The mode "calcula:journey": a campaign for a term, of which a run is one sitting."""
