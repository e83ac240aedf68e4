"""What reaches a model hub, seen from a small one on this machine."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

COMMIT = "1" * 40
SHARED = ["config.json", "vocab.txt", "modeling.py", "tf_model.h5", "onnx/config.json"]
MODELS = {
    "maker/both": [*SHARED, "model.safetensors", "pytorch_model.bin"],
    "maker/older": [*SHARED, "pytorch_model.bin"],
    "maker/weightless": SHARED,
}
LOCATE = """
import sys
from training.environment import run_training_command
from training.hub import locate
for name in sys.argv[1:]:
    run_training_command(lambda: print(locate(name, "encoder")))
"""


class Hub(BaseHTTPRequestHandler):
    """Each file holds its own name. Any method but GET and HEAD is refused, and noted too."""

    def do_GET(self):
        path = self.path.partition("?")[0]
        name = next((name for name in MODELS if f"/{name}/" in path + "/"), None)
        files = MODELS.get(name, [])
        if "/resolve/" in path:
            body = path.partition(COMMIT + "/")[2]
        elif "/tree/" in path:
            entries = [{"type": "file", "path": f, "size": len(f), "oid": digest(f)} for f in files]
            body = json.dumps(entries)
        else:
            siblings = [{"rfilename": file} for file in files]
            body = json.dumps({"id": name, "sha": COMMIT, "siblings": siblings})
        self.send_response(200 if name else 404)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", digest(body))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode() if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_request(self, *_):
        self.server.requests.append((self.command, self.path, self.headers))


def digest(text):
    return hashlib.sha1(text.encode()).hexdigest()


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(hub, tmp_path):
    environment = {
        **{n: v for n, v in os.environ.items() if not (n[:3] == "HF_" or "PROXY" in n.upper())},
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "cache"),
        "PYTHONUTF8": "1",
    }
    options = {"env": environment, "cwd": tmp_path, "capture_output": True, "encoding": "utf-8"}
    return lambda *arguments: subprocess.run([sys.executable, *arguments], **options)


def test_fetch_makes_plain_folders_of_data_and_only_asks_for_files(run, hub, tmp_path):
    done = run("-m", "training.fetch", "maker/both", "maker/older", "--out", "持ち込み")
    assert done.returncode == 0, done.stderr
    for name, weights in (("both", "model.safetensors"), ("older", "pytorch_model.bin")):
        files = list((tmp_path / "持ち込み" / name).iterdir())
        assert {file.name for file in files} == {"config.json", "vocab.txt", weights}
        assert all(file.read_text() == file.name and not file.is_symlink() for file in files)
    for method, path, headers in hub.requests:
        assert method in ("GET", "HEAD")
        assert "/maker/" in path
        assert not path.endswith(".py")
        assert "Content-Length" not in headers


@pytest.mark.parametrize(
    ("name", "cause"), [("maker/typo", "no such model"), ("maker/weightless", "no PyTorch weights")]
)
def test_a_failed_fetch_says_why_and_leaves_no_folder(run, tmp_path, name, cause):
    done = run("-m", "training.fetch", "maker/both", name, "--out", "out")
    assert done.returncode == 1
    assert cause in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_hub_hears_neither_of_a_mistyped_path_nor_of_a_model_that_is_here(run, hub, tmp_path):
    first = run("-c", LOCATE, "maker/both").stdout
    assert COMMIT in first
    hub.requests.clear()
    (tmp_path / "carried").mkdir()
    paths = ["carried/typo", "./typo", str(tmp_path / "typo"), "山田のモデル"]
    done = run("-c", LOCATE, "maker/both", *paths)
    assert done.stdout == first
    assert done.stderr.count("There is no encoder folder") == len(paths)
    assert hub.requests == []
