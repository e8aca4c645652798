"""What the servers and their clients must do differently from one system to the next."""

import os
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

_SPARE_FILES = 256  # for all but the sockets
_CERTIFICATE_BUNDLES = (
    "/etc/ssl/cert.pem",  # macOS, Alpine and Arch
    "/etc/ssl/certs/ca-certificates.crt",  # Debian
    "/etc/pki/tls/certs/ca-bundle.crt",  # Fedora
)


def raise_file_limit(count: int) -> None:
    """A process usually starts with leave to open 1,024 files, or on macOS 256."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count + _SPARE_FILES
        if ceiling != resource.RLIM_INFINITY:
            wanted = min(wanted, ceiling)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def cpu_quota(root: Path = Path("/")) -> float:
    """Returns the share of one core, up to 1, that Linux's control groups allow this process.

    Docker's `--cpus` and systemd's `CPUQuota` set it. Nothing slows down until it is used up, so
    it cannot be measured in time.
    """
    share, mount = 1.0, root / "sys/fs/cgroup"
    with suppress(OSError, IndexError):
        own = Path((root / "proc/self/cgroup").read_text().split("0::/")[1].splitlines()[0])
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):  # the quota is "max" where there is none
                quota, period = (mount / group / "cpu.max").read_text().split()
                share = min(share, int(quota) / int(period))
    return share


def on_stdin_closed(then: Callable[[], object]) -> None:
    """Standard input closes however its parent ends, so no process is left behind."""
    # On Windows, a DLL that is loading looks at descriptor 0, and waits for any read of it to end.
    pipe = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 4096):
                pass
        then()

    Thread(target=wait, daemon=True).start()


def client_tls() -> ssl.SSLContext:
    """A Python that brings its own OpenSSL looks for certificates where it was built."""
    context, usual = ssl.create_default_context(), ssl.get_default_verify_paths()
    if not context.cert_store_stats()["x509_ca"] and not usual.cafile:
        for bundle in _CERTIFICATE_BUNDLES:
            with suppress(OSError):
                context.load_verify_locations(bundle)
    return context
