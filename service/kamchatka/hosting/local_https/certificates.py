"""Making the root, the intermediate and the leaf.

Trusting the root must not mean trusting the host for the rest of the web. Chrome on Android
ignores constraints on a root, so they are on the intermediate, and the root's key is never kept.
"""

import ipaddress
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

# Both kinds: a kind that is not listed is not constrained at all.
PERMITTED_DOMAINS = ("local", "localhost")
PERMITTED_NETWORKS = tuple(
    ipaddress.ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
        *("127.0.0.0/8", "::1/128"),
    )
)
# Not the time of making: a machine without a battery may not know the date on its first start.
AUTHORITY_BEGINS = datetime(2025, 1, 1, tzinfo=UTC)
AUTHORITY_LIFE = timedelta(days=20 * 365)
# Apple accepts 825 days at most.
LEAF_LIFE = timedelta(days=365)
# For a phone whose clock is behind.
LEAF_BACKDATING = timedelta(days=2)

_FOR_SERVERS = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


@dataclass(frozen=True)
class Holder:
    """A certificate and its key."""

    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @classmethod
    def from_pem(cls, pem: bytes) -> Self:
        certificate = x509.load_pem_x509_certificates(pem)[0]
        key = serialization.load_pem_private_key(pem, None)
        if not isinstance(key, ec.EllipticCurvePrivateKey):
            raise ValueError("not an elliptic-curve key")
        if key.public_key() != certificate.public_key():
            raise ValueError("the key is not the certificate's")
        return cls(certificate, key)

    def to_pem(self, *chain: x509.Certificate) -> bytes:
        key = self.key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        return b"".join(map(to_pem, (self.certificate, *chain))) + key


def to_pem(certificate: x509.Certificate) -> bytes:
    return certificate.public_bytes(serialization.Encoding.PEM)


def is_permitted(address: str) -> bool:
    """One address outside the constraints would spoil a leaf for all its other names."""
    return any(ipaddress.ip_address(address) in network for network in PERMITTED_NETWORKS)


def make_authority(now: datetime) -> tuple[x509.Certificate, Holder]:
    """The root, without its key, and the only intermediate that it will ever sign."""
    title = f"Kamchatka {secrets.token_hex(3)}"
    life = AUTHORITY_BEGINS, max(now, AUTHORITY_BEGINS) + AUTHORITY_LIFE
    root = _sign(title, None, life, x509.BasicConstraints(ca=True, path_length=1))
    permitted = [*map(x509.DNSName, PERMITTED_DOMAINS), *map(x509.IPAddress, PERMITTED_NETWORKS)]
    intermediate = _sign(
        f"{title} for local networks",
        root,
        life,
        x509.BasicConstraints(ca=True, path_length=0),
        x509.NameConstraints(permitted_subtrees=permitted, excluded_subtrees=None),
        _FOR_SERVERS,
    )
    return root.certificate, intermediate


def make_leaf(intermediate: Holder, hosts: Iterable[str], now: datetime) -> Holder:
    return _sign(
        "Kamchatka server",
        intermediate,
        (now - LEAF_BACKDATING, now + LEAF_LIFE),
        x509.BasicConstraints(ca=False, path_length=None),
        x509.SubjectAlternativeName(map(_alternative_name, hosts)),
        _FOR_SERVERS,
    )


def hosts_of(leaf: x509.Certificate) -> set[str]:
    names = leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    return {str(name.value) for name in names}


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _sign(
    title: str,
    issuer: Holder | None,
    life: tuple[datetime, datetime],
    role: x509.BasicConstraints,
    *extensions: x509.ExtensionType,
) -> Holder:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, title)])
    signer, signer_name = (issuer.key, issuer.certificate.subject) if issuer else (key, subject)
    builder = x509.CertificateBuilder(
        signer_name, subject, key.public_key(), x509.random_serial_number(), *life
    )
    for extension in (
        role,
        _key_usage(role.ca),
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
        *extensions,
    ):
        binding = x509.BasicConstraints | x509.KeyUsage | x509.NameConstraints
        builder = builder.add_extension(extension, critical=isinstance(extension, binding))
    return Holder(builder.sign(signer, hashes.SHA256()), key)


def _key_usage(is_authority: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=not is_authority,
        key_cert_sign=is_authority,
        crl_sign=is_authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
