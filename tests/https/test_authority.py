import ipaddress
import stat
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from kamchatka.hosting.failure import Failure
from kamchatka.hosting.local_https.authority import Authority
from kamchatka.hosting.local_https.certificates import Holder, hosts_of, make_leaf
from kamchatka.hosting.local_https.files import Files

NOW = datetime(2027, 3, 1, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
def files(tmp_path):
    return Files.in_data_folder(tmp_path)


@pytest.fixture
def authority(files):
    made = Authority(files, NOW)
    made.keep_leaf_current(["192.168.1.20"], NOW)
    return made


def chain_of(files):
    return x509.load_pem_x509_certificates(files.leaf.read_bytes())


def verify(files, host, chain=None, when=NOW):
    leaf, *intermediates = chain or chain_of(files)
    subject = (
        x509.IPAddress(ipaddress.ip_address(host)) if host[0].isdigit() else x509.DNSName(host)
    )
    roots = Store(x509.load_pem_x509_certificates(files.root.read_bytes()))
    verifier = PolicyBuilder().store(roots).time(when).build_server_verifier(subject)
    return verifier.verify(leaf, intermediates)


def test_the_leaf_is_good_for_the_name_and_the_addresses_and_meets_apples_terms(files, authority):
    for host in (authority.host_name, "localhost", "127.0.0.1", "192.168.1.20"):
        leaf, intermediate, root = verify(files, host)
    assert leaf.not_valid_after_utc - leaf.not_valid_before_utc <= 825 * DAY
    assert leaf.signature_hash_algorithm.name == "sha256"
    usage = leaf.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(usage) == [x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]
    assert intermediate.not_valid_after_utc == root.not_valid_after_utc


@pytest.mark.parametrize("host", ["bank.example", "notlocal", "a.local.example", "203.0.113.5"])
def test_the_intermediate_can_vouch_for_no_foreign_site(files, authority, host):
    intermediate = Holder.from_pem(files.intermediate.read_bytes())
    forged = make_leaf(intermediate, [host], NOW).certificate
    with pytest.raises(VerificationError, match="name constraints"):
        verify(files, host, [forged, intermediate.certificate])


def test_the_roots_key_is_kept_nowhere_and_the_others_for_their_owner_alone(files, authority):
    root = x509.load_pem_x509_certificate(files.root.read_bytes())
    keys = {path for path in files.folder.iterdir() if b"PRIVATE KEY" in path.read_bytes()}
    assert keys == {files.intermediate, files.leaf}
    for path in keys:
        assert path.read_bytes().count(b"BEGIN PRIVATE KEY") == 1
        assert Holder.from_pem(path.read_bytes()).key.public_key() != root.public_key()

    def modes():
        return [stat.S_IMODE(path.stat().st_mode) for path in (files.folder, *keys)]

    assert modes() == [0o700, 0o600, 0o600]
    for path in (files.folder, *keys):
        path.chmod(0o755)
    Authority(files, NOW)
    assert modes() == [0o700, 0o600, 0o600]


def test_a_public_address_stays_out_of_the_leaf_which_it_would_spoil(files, authority):
    authority.keep_leaf_current(["203.0.113.5", "100.64.0.7", "10.0.0.5"], NOW)
    leaf, *_ = verify(files, "10.0.0.5")
    assert hosts_of(leaf) == {authority.host_name, "localhost", "127.0.0.1", "::1", "10.0.0.5"}


def test_a_restart_changes_nothing(files, authority):
    before = {path: path.read_bytes() for path in files.folder.iterdir()}
    again = Authority(files, NOW + DAY)
    again.keep_leaf_current(["192.168.1.20"], NOW + DAY)
    assert again.host_name == authority.host_name
    assert {path: path.read_bytes() for path in files.folder.iterdir()} == before


@pytest.mark.parametrize("days", [330, 4000, -30])
def test_the_leaf_is_renewed_when_it_ages_or_the_clock_is_set_back(files, authority, days):
    then = NOW + days * DAY
    authority.keep_leaf_current(["192.168.1.20"], then)
    for when in (then, then + 300 * DAY):
        assert verify(files, authority.host_name, when=when)


def test_an_authority_made_before_the_clock_was_set_is_good_afterwards(files):
    unset = datetime(1970, 1, 1, tzinfo=UTC)
    authority = Authority(files, unset)
    for now in (unset, NOW):
        authority.keep_leaf_current([], now)
    assert verify(files, authority.host_name)


def test_a_damaged_leaf_is_made_again(files, authority):
    files.leaf.write_bytes(bytes(100))
    Authority(files, NOW).keep_leaf_current([], NOW)
    assert verify(files, authority.host_name)


@pytest.mark.parametrize("name", ["root", "intermediate"])
@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_an_authority_that_phones_trust_is_never_replaced_unasked(files, authority, name, harm):
    harm(getattr(files, name))
    with pytest.raises(Failure, match="is damaged"):
        Authority(files, NOW)


def test_a_first_start_that_was_cut_short_is_begun_again(files):
    Authority(files, NOW)
    files.root.unlink()
    Authority(files, NOW).keep_leaf_current([], NOW)
    assert verify(files, "localhost")
