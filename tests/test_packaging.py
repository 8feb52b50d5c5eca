from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    ("tags", "has_emulator"),
    [
        (["manylinux_2_28_aarch64", "manylinux_2_27_aarch64", "linux_aarch64"], True),
        (["macosx_14_0_arm64", "macosx_13_0_arm64"], True),
        (["musllinux_1_2_x86_64", "linux_x86_64"], False),
        (["macosx_12_0_arm64"], False),
    ],
)
def test_wraps_emulator_is_required_only_where_it_has_a_wheel(monkeypatch, tags, has_emulator):
    monkeypatch.setattr("packaging.tags.platform_tags", lambda: iter(tags))
    metadata = ProjectMetadata(str(Path(__file__).parents[1]), PluginManager())
    names = {Requirement(each).name for each in metadata.core.dependencies}
    assert ("pyghostty" in names) == has_emulator
    assert "textual" in names
