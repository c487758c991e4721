"""A self-signed certificate for 127.0.0.1."""

import ssl
import subprocess


def certify(folder):
    """Write fullchain.pem and privkey.pem, and return a client context that trusts them."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "
        "-subj /CN=vttbridge -addext subjectAltName=IP:127.0.0.1 "
        "-out fullchain.pem -keyout privkey.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")
