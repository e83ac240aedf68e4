"""What can be said about a scale model without running it."""

from dataclasses import dataclass
from pathlib import Path

from inference.language import localized
from inference.model.folder import ModelFolder
from inference.scales.spec import SCALES_FILE, ScalesSpec


@dataclass(frozen=True)
class ScaleModel:
    folder: ModelFolder
    spec: ScalesSpec


def read_scale_model(path: Path) -> ScaleModel:
    folder = ModelFolder(path, "scales")
    return ScaleModel(folder, folder.record(SCALES_FILE, ScalesSpec))


def research_notice() -> str:
    return localized(
        "These are estimates for research. They are no diagnosis.",
        "研究用の推定値であり、診断ではありません。",
    )


def demonstration_notice() -> str:
    return localized(
        "Demonstration only: this model has no validity.",
        "デモ用のモデルです。推定値に妥当性はありません。",
    )


def notices(spec: ScalesSpec) -> list[str]:
    return [demonstration_notice()] * spec.demonstration + [research_notice()]
