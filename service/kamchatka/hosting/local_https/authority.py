"""The authority that is made on the first start and kept, and the leaf that it renews."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes

from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https import certificates
from kamchatka.hosting.local_https.certificates import Holder
from kamchatka.hosting.local_https.files import Files, write_whole

RENEW_BEFORE = timedelta(days=60)
_UNUSABLE = (FileNotFoundError, ValueError, TypeError, InvalidSignature)


class Authority:
    def __init__(self, files: Files, now: datetime) -> None:
        self._files = files
        files.make_private()
        # The root is written last and the leaf after it, so with neither, no phone trusts anything.
        if not files.root.exists() and not files.leaf.exists():
            root, intermediate = certificates.make_authority(now)
            write_whole(files.intermediate, intermediate.to_pem())
            write_whole(files.root, certificates.to_pem(root))
        try:
            root = x509.load_pem_x509_certificate(files.root.read_bytes())
            self._intermediate = Holder.from_pem(files.intermediate.read_bytes())
            self._intermediate.certificate.verify_directly_issued_by(root)
        except _UNUSABLE as error:
            raise Failure(
                f"the certificate authority in {files.folder} is damaged. Put back a copy of that "
                "folder, or remove it: every phone must then install the app again."
            ) from error
        # As a phone lists it, such as "Kamchatka 3fa94c".
        self.title = str(root.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)[0].value)
        # Its own for each authority, so that two hosts on one network never claim the same.
        self.host_name = f"{self.title.lower().replace(' ', '-')}.local"
        self.fingerprint = root.fingerprint(hashes.SHA256()).hex(" ").upper()
        self._leaf = self._stored_leaf()

    def keep_leaf_current(self, addresses: Iterable[str], now: datetime) -> None:
        hosts = {self.host_name, "localhost", "127.0.0.1", "::1"}
        hosts |= set(filter(certificates.is_permitted, addresses))
        if (
            self._leaf is None
            or certificates.hosts_of(self._leaf) != hosts
            or now < self._leaf.not_valid_before_utc + certificates.LEAF_BACKDATING / 2
            or now > self._leaf.not_valid_after_utc - RENEW_BEFORE
        ):
            leaf = certificates.make_leaf(self._intermediate, sorted(hosts), now)
            write_whole(self._files.leaf, leaf.to_pem(self._intermediate.certificate))
            self._leaf = leaf.certificate

    def _stored_leaf(self) -> x509.Certificate | None:
        with suppress(*_UNUSABLE):
            leaf = Holder.from_pem(self._files.leaf.read_bytes()).certificate
            leaf.verify_directly_issued_by(self._intermediate.certificate)
            return leaf
        return None
