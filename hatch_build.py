"""Leaves out pyghostty where it has no wheel, so that all but `swiftish wrap` installs there.

It has no source release to fall back on, and no environment marker tells musl from glibc.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement
from packaging.tags import platform_tags

PYGHOSTTY_WHEELS = {"manylinux_2_27_x86_64", "manylinux_2_27_aarch64", "macosx_13_0_x86_64", "macosx_13_0_arm64"}


class Dependencies(MetadataHookInterface):
    """Gives the build those of pyproject.toml's dependencies that this platform can install."""

    def update(self, metadata: dict[str, Any]) -> None:
        has_wheel = not PYGHOSTTY_WHEELS.isdisjoint(platform_tags())
        wanted = self.config["dependencies"]
        metadata["dependencies"] = [each for each in wanted if has_wheel or Requirement(each).name != "pyghostty"]
