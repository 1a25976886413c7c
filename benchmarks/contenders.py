"""The contenders, each in a virtual environment of its own, and the processes that run them with telemetry off."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PEERS = Path(os.environ.get("CARNOT_PEERS", ROOT / ".venv-peers")).resolve()
WORKER = Path(__file__).with_name("worker.py")

GUARDRAILS_RC = "enable_metrics=false\nuse_remote_inferencing=false\n"
SETTINGS = {
    "PYTHONPATH": str(ROOT),  # This checkout is timed, whichever one is installed.
    "OTEL_SDK_DISABLED": "true",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",  # Or importing LiteLLM, under Guardrails AI, downloads a price list.
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LANGSMITH_TRACING": "false",
    "JAX_PLATFORMS": "cpu",  # Or JAX, under Carnot, looks for accelerators.
}


class ContenderFailed(Exception):
    """The message holds the end of what its process wrote to standard error."""


class Contender(NamedTuple):
    package: str
    python: Path

    @contextmanager
    def process(self, *arguments: str) -> Iterator["Process"]:
        """Python in an empty, private home, with none of the caller's variables: no key, endpoint or rc file."""
        with tempfile.TemporaryDirectory() as home:
            Path(home, ".guardrailsrc").write_text(GUARDRAILS_RC)
            errors = Path(home, "errors.log")
            with (
                errors.open("w") as log,
                subprocess.Popen(
                    [self.python, "-P", *arguments],
                    cwd=home,
                    env={"HOME": home, "TMPDIR": home, "PATH": os.defpath, **SETTINGS},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    text=True,
                ) as popen,
            ):
                yield Process(self.package, popen, errors)

    def run(self, code: str, answers: Sequence[object] = ()) -> Any:
        """What this code prints, as JSON, in a fresh process. It may read one line of answers."""
        with self.process("-c", f"answers = input()\n{code}") as process:
            return process.ask(answers)

    def version(self, package: str | None = None) -> str:
        code = f"import json, importlib.metadata as m; print(json.dumps(m.version({package or self.package!r})))"
        return str(self.run(code))


class Process(NamedTuple):
    package: str
    popen: subprocess.Popen[str]
    errors: Path

    def ask(self, answers: Sequence[object]) -> Any:
        assert self.popen.stdout
        try:
            print(json.dumps(answers), file=self.popen.stdin, flush=True)
            return json.loads(self.popen.stdout.readline())
        except (BrokenPipeError, json.JSONDecodeError):
            raise ContenderFailed(f"{self.package} failed:\n{self.errors.read_text()[-2000:]}") from None


OURS = Contender("carnot-guard", Path(sys.executable))


def peer(package: str, version: str) -> Contender:
    """Installed on first use. The marker is written last, so an interrupted install is taken up again."""
    folder, requirement = PEERS / package, f"{package}=={version}"
    python, marker = folder / "bin" / "python", folder / "ready"
    if not marker.exists() or marker.read_text() != requirement:
        print(f"Installing {requirement} into {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement]
        subprocess.run([python, *install], check=True, stdout=sys.stderr)
        marker.write_text(requirement)
    return Contender(package, python)
