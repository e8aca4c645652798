"""Replaces Arcade's own hook, whose fonts, art and FFmpeg have other licences and no use here."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=["VERSION", "resources/system/shaders", "resources/system/gamecontrollerdb.txt"],
)
