import argparse
import shutil

from gui import launcher
from inference.cli.sheet_options import add_sheet_options
from inference.model.folder import MANIFEST, write_manifest, write_record
from inference.scales.info import read_scale_model
from inference.scales.preset import load_preset
from inference.scales.spec import SCALES_FILE
from tests.csv_rows import write_rows
from training import finetune
from training.scales import command
from training.scales.demo import TEXTS
from training.scales.sample import read_sample

PLAIN = ["--id", "ID", "--texts", *TEXTS]
COLUMNS = [*PLAIN, "--preset", "scs", "--items", "SCS#"]
HARSH = (
    "自分には何の価値もないと思って、ひたすら自分を責めます。"
    "すべて自分のせいだと考えて、誰にも会いたくなくなります。"
)
KIND = (
    "よくここまで頑張ってきたねと、自分をやさしくねぎらいます。"
    "誰にでもあることで、自分は一人ではないと思えます。"
)


def train(sheet, out, *options):
    return finetune.main([str(part) for part in (sheet, "--out", out, *options)])


def estimate(sheet, model, out, *options):
    arguments = ("estimate", sheet, "--model", model, "--out", out, *options)
    return launcher.main([str(part) for part in arguments])


def people_sheet(path, people):
    rows = [{"ID": id_, **dict(zip(TEXTS, texts, strict=True))} for id_, texts in people.items()]
    return write_rows(path, rows)


def as_demonstration(model, copy):
    original = read_scale_model(shutil.copytree(model, copy))
    write_record(copy / SCALES_FILE, original.spec.model_copy(update={"demonstration": True}))
    (copy / MANIFEST).unlink()
    write_manifest(copy, "scales", original.folder.manifest.provenance)
    return copy


def sample_of(sheet, *options):
    parser = argparse.ArgumentParser()
    add_sheet_options(parser)
    command.add_arguments(parser)
    args = parser.parse_args(list(map(str, options)), argparse.Namespace(sheet=sheet))
    return read_sample(args, load_preset(args.preset) if args.preset else None)
