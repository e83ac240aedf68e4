"""A model folder's manifest: its format, its kind, and a checksum for every file."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from inference.errors import UserError

MODEL_FORMAT = 1
MANIFEST = "model.json"
REPORT = "report.html"

Kind = Literal["grading", "scales"]
# A bare name, so that no manifest can point outside its folder.
FileName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_.-]*$")]


class Record(BaseModel):
    """Plain data stored in a model folder."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Provenance(Record):
    created: str
    encoder: str
    encoder_revision: str | None
    recipe: str
    seed: int
    device: str
    libraries: dict[str, str]


class Manifest(Record):
    application: Literal["marutsuke"] = "marutsuke"
    format: int = MODEL_FORMAT
    kind: Kind
    provenance: Provenance
    checksums: dict[FileName, str]

    @property
    def needed(self) -> dict[str, str]:
        """All but the report, which may be withheld from graders."""
        return {name: checksum for name, checksum in self.checksums.items() if name != REPORT}

    @property
    def model_id(self) -> str:
        return hashlib.sha256(json.dumps(self.needed, sort_keys=True).encode()).hexdigest()[:12]


def damaged(folder: Path, what: str) -> UserError:
    return UserError(
        f"The model folder {folder} is damaged: {what} is missing or was changed. "
        "Copy the whole folder again from the machine that trained it.",
        f"モデルフォルダー {folder} が壊れています（{what} がないか、変更されています）。"
        "学習したマシンからフォルダー全体をコピーし直してください。",
    )


def read_manifest(folder: Path, kind: Kind) -> Manifest:
    foreign = UserError(
        f"{folder} is not a Marutsuke model folder: it has no readable {MANIFEST} of ours. "
        "Choose a folder made by `python -m training.finetune`.",
        f"{folder} は Marutsuke のモデルフォルダーではありません（{MANIFEST} を読めません）。"
        "管理者が学習して作ったフォルダーを選んでください。",
    )
    try:
        fields = json.loads(_own_file(folder, MANIFEST).read_bytes())
        application, newer = fields["application"], fields["format"] > MODEL_FORMAT
    except (OSError, ValueError, KeyError, TypeError, RecursionError, UserError):
        raise foreign from None
    if application != "marutsuke":
        raise foreign
    if newer:
        raise UserError(
            f"{folder} has model format {fields['format']}, from a newer Marutsuke. "
            "Update Marutsuke.",
            f"{folder} は新しい版のモデル（形式 {fields['format']}）です。"
            "Marutsuke を更新してください。",
        )
    try:
        manifest = Manifest.model_validate(fields)
    except ValidationError:
        raise damaged(folder, MANIFEST) from None
    if manifest.kind == "scales" != kind:
        raise UserError(
            f"{folder} estimates questionnaire scores and cannot grade. Use `marutsuke estimate`.",
            f"{folder} は尺度得点を推定するモデルで、採点には使えません。",
        )
    if manifest.kind != kind:
        raise UserError(
            f"{folder} grades exam answers and cannot estimate scales. Use `marutsuke grade`.",
            f"{folder} は採点用のモデルで、尺度得点の推定には使えません。",
        )
    return manifest


def write_manifest(folder: Path, kind: Kind, provenance: Provenance) -> None:
    """Seal a finished folder."""
    names = sorted(path.name for path in folder.iterdir() if path.name != MANIFEST)
    checksums = {name: _checksum(folder / name) for name in names}
    write_record(folder / MANIFEST, Manifest(kind=kind, provenance=provenance, checksums=checksums))


def write_record(path: Path, record: Record) -> None:
    path.write_text(record.model_dump_json(indent=1), encoding="utf-8")


def _own_file(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        raise damaged(folder, name)
    return path


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


R = TypeVar("R", bound=BaseModel)


class ModelFolder:
    """Hands out a folder's files, each only once it has matched its checksum."""

    def __init__(self, path: Path, kind: Kind) -> None:
        self.path = path
        self.manifest = read_manifest(path, kind)
        self._verified: set[str] = set()

    def file(self, name: str) -> Path:
        path = _own_file(self.path, name)
        if name not in self._verified:
            try:
                intact = _checksum(path) == self.manifest.checksums.get(name)
            except OSError:
                intact = False
            if not intact:
                raise damaged(self.path, name)
            self._verified.add(name)
        return path

    def record(self, name: str, record_type: type[R]) -> R:
        try:
            return record_type.model_validate_json(self.file(name).read_bytes())
        except ValidationError:
            raise damaged(self.path, name) from None

    def report(self) -> Path | None:
        """None where it was withheld or changed."""
        try:
            return self.file(REPORT)
        except UserError:
            return None

    def verify(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(self.file, self.manifest.needed))
