"""Random batch, single and direct esper calls, saves and loads, against plain dicts."""

import copy
import random

import esper
import numpy as np
import pytest

from ecs_game.api import ChildOf, Position, Simulation, UsageError, Velocity


class Model:
    """What a world should hold: for each entity, its components by class."""

    def __init__(self, requirements):
        self.requirements = requirements
        self.entities = {}
        self.despawned = set()
        self.last_id = 0

    def spawn(self, components):
        self.last_id += 1
        self.entities[self.last_id] = {}
        self.add(self.last_id, components)
        return self.last_id

    def add(self, entity, components):
        own = self.entities[entity]
        for component in components:
            own[type(component)] = copy.deepcopy(component)
            if required := self.requirements.get(type(component)):
                own.setdefault(required, required())

    def needs(self, entity, cls):
        return any(self.requirements.get(other) is cls for other in self.entities[entity])

    def delete(self, entities):
        for entity in entities:
            self.entities.pop(entity, None)
            self.despawned.discard(entity)
        everyone = self.entities.items()
        if orphans := [e for e, own in everyone if own.get(ChildOf, ChildOf()).parent in entities]:
            self.delete(set(orphans))

    def flush(self):
        self.delete(set(self.despawned))

    def having(self, classes, without=()):
        return [
            entity
            for entity, own in sorted(self.entities.items())
            if all(cls in own for cls in classes) and not any(cls in own for cls in without)
        ]


class Trial:
    """Each public method makes one random change, to the world and to the model."""

    def __init__(self, seed, app, simulation, parts):
        self._random, self._app, self._simulation = random.Random(seed), app, simulation
        self._parts = parts
        self._model = Model({Velocity: Position, parts.Pack: parts.Heat})
        self._classes = [Position, Velocity, parts.Heat, parts.Pack, parts.Frozen, parts.Tint]

    @property
    def _world(self):
        return self._simulation.world

    def spawn(self):
        components = self._components()
        expected = self._model.spawn(components)
        assert self._either(self._world.spawn, esper.create_entity)(*components) == expected

    def spawn_batch(self):
        count, components = self._random.choice([0, 1, 3, 12, 30]), self._components()
        expected = [self._model.spawn(components) for _ in range(count)]
        assert self._world.spawn_batch(count, *components).tolist() == expected

    def add(self):
        for entity in self._some(1):
            for component in self._components():
                self._model.add(entity, [component])
                self._either(self._world.add, esper.add_component)(entity, component)

    def add_batch(self):
        entities, components = self._some(15), self._components()
        for entity in entities:
            self._model.add(entity, components)
        self._world.add_batch(self._either(list, np.array)(entities), *components)

    def remove(self):
        cls, remove = self._class(), self._either(self._world.remove, esper.try_remove_component)
        for entity in self._some(1):
            if self._model.needs(entity, cls):
                with pytest.raises(UsageError):
                    remove(entity, cls)
            else:
                assert remove(entity, cls) == self._model.entities[entity].pop(cls, None)

    def remove_batch(self):
        entities, cls = self._some(10), self._class()
        if any(self._model.needs(entity, cls) for entity in entities):
            with pytest.raises(UsageError):
                self._world.remove_batch(entities, cls)
        else:
            self._world.remove_batch(entities, cls)
            for entity in entities:
                self._model.entities[entity].pop(cls, None)

    def adopt(self):
        if len(pair := self._some(2)) == 2:
            self._model.add(pair[0], [ChildOf(pair[1])])
            self._either(self._world.add, esper.add_component)(pair[0], ChildOf(pair[1]))

    def write(self):
        value = self._random.random()
        for entity in self._model.having([Position])[:: self._random.randint(1, 9)]:
            self._model.entities[entity][Position].x = value
            if self._random.random() < 0.5:
                self._world.require(entity, Position).x = value
            else:
                self._world.columns(Position)["x"][self._world.row_of(entity)] = value

    def despawn(self):
        for entity in self._some(1):
            self._model.despawned.add(entity)
            self._either(self._world.despawn, esper.delete_entity)(entity)

    def despawn_batch(self):
        entities = self._some(20)
        self._model.despawned.update(entities)
        self._world.despawn_batch([*entities, self._model.last_id + 1])

    def delete_at_once(self):
        self.flush()
        for entity in self._some(1):
            self._model.delete({entity})
            esper.delete_entity(entity, immediate=True)

    def flush(self):
        self._model.flush()
        self._either(self._world.flush, self._simulation.step)()

    def save_and_load(self):
        self._model.flush()
        original = self._simulation
        load = lambda: Simulation.load(self._app, original.save())  # noqa: E731
        self._simulation = self._either(load, original.clone)()
        assert self._simulation.state_hash() == original.state_hash()

    def _check(self):
        world, model = self._world, self._model
        assert sorted(world.entities[world.entities != 0]) == sorted(model.entities)
        for entity in self._some(4):  # not all, since reading makes the handles
            assert {type(c): c for c in world.components(entity)} == model.entities[entity]
            assert {type(c): c for c in esper.components_for_entity(entity)} == (
                model.entities[entity]
            )
            alive = entity not in model.despawned
            assert (world.exists(entity), esper.entity_exists(entity)) == (alive, alive)
        one, other, excluded = self._random.sample(self._classes, 3)
        expected = model.having([one], [excluded])
        assert sorted(world.entities[world.rows(one, without=(excluded,))]) == expected
        if self._random.random() < 0.3:
            assert world.query(one, without=(excluded,), optional=(other,)) == tuple(
                (e, model.entities[e][one], model.entities[e].get(other)) for e in expected
            )
            assert sorted(e for e, _ in esper.get_components(one, other)) == (
                model.having([one, other])
            )
        xs = np.zeros(len(world.entities))
        placed = model.having([Position])
        xs[world.rows_of(placed)] = [model.entities[entity][Position].x for entity in placed]
        assert world.columns(Position)["x"].tolist() == xs.tolist()

    def _either(self, *calls):
        return self._random.choice(calls)

    def _some(self, most):
        entities = sorted(self._model.entities)
        return self._random.sample(entities, min(most, len(entities)))

    def _class(self):
        return self._random.choice(self._classes)

    def _components(self):
        parts, number = self._parts, self._random.randrange(100)
        everything = [
            Position(number, 1),
            Velocity(2, number),
            parts.Heat(number / 4, number),
            parts.Pack([str(number)]),
            parts.Frozen(),
            parts.Tint((number, 0.5, 0), f"c{number}"),
        ]
        return self._random.sample(everything, self._random.randint(0, 4))


CHANGES = [name for name in vars(Trial) if not name.startswith("_")]


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 300), marks=pytest.mark.slow)])
def test_a_world_agrees_with_a_model_of_plain_dicts(bare, parts, seeds):
    for seed in seeds:
        trial = Trial(seed, *bare(), parts)
        for change in random.Random(seed).choices(CHANGES, k=300):
            with trial._world.esper_context():
                getattr(trial, change)()
            with trial._world.esper_context():
                trial._check()
