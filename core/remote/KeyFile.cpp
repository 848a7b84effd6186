#include "core/remote/KeyFile.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/remote/SshWire.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

void requirePrivateKey(const QString& text, const QString& path)
{
    if (text.startsWith("PuTTY-User-Key-File")) {
        const QString converted = (path.endsWith(".ppk") ? path.chopped(4) : path) + ".openssh";
        throw Error(tr("%1 is a PuTTY key, which OpenSSH can't read.").arg(path),
                    tr("Install putty-tools, convert it with this command, and choose the new file: ") +
                        shellJoin({"puttygen", path, "-O", "private-openssh", "-o", converted}));
    }
    if (!text.contains("PRIVATE KEY-----")) {
        throw Error(tr("%1 is not a private key.").arg(path), path.endsWith(".pub")
                                                                  ? tr("Choose the file of the same name without .pub.")
                                                                  : tr("Choose a file such as ~/.ssh/id_ed25519."));
    }
}

} // namespace

KeyFile KeyFile::read(const QString& path)
{
    static const QRegularExpression readableCipher(R"(^(none|aes\d+-(ctr|cbc))$)");
    const QString text = readTextFile(path).trimmed();
    requirePrivateKey(text, path);
    KeyFile file{path};
    const QByteArray magic("openssh-key-v1", 15);
    if (const QByteArray body = QByteArray::fromBase64(text.section("-----", 2, 2).toLatin1());
        body.startsWith(magic)) {
        // OpenSSH's own format has the public half in the clear.
        WireReader header(body.mid(magic.size()));
        const QString cipher = header.string();
        header.string(); // The key derivation function,
        header.string(); // and its options.
        header.number<quint32>();
        file.publicKey = {header.string()};
        file.locked = cipher != "none";
        file.needsOpenSsh = !cipher.contains(readableCipher) || file.publicKey.isSecurityKey();
    } else {
        file.locked = text.contains("ENCRYPTED");
    }
    if (!file.locked && !file.needsOpenSsh) {
        const KeyHandle key = file.load({});
        if (!key) {
            throw Error(tr("The key in %1 is damaged, or of an obsolete type.").arg(path),
                        tr("Copy the whole file again, or generate a new key."));
        }
        file.publicKey = publicHalfOf(key.get());
    }
    if (const PublicKey beside = PublicKey::fromFile(path + ".pub");
        file.publicKey.isNull() || file.publicKey == beside) {
        file.publicKey = beside;
    }
    return file;
}

KeyHandle KeyFile::load(const QString& passphrase) const
{
    if (needsOpenSsh) {
        return {}; // libssh 0.10 crashes on a key encrypted with ChaCha20.
    }
    // Even an empty passphrase keeps OpenSSL from asking on the terminal.
    ssh_key key = nullptr;
    ssh_pki_import_privkey_base64(readTextFile(path).trimmed().append('\n').toUtf8().constData(),
                                  qUtf8Printable(passphrase), nullptr, nullptr, &key);
    return KeyHandle(key);
}

KeyHandle toLibssh(const PublicKey& key)
{
    ssh_key handle = nullptr;
    const ssh_keytypes_e type = ssh_key_type_from_name(qPrintable(key.type()));
    if (type != SSH_KEYTYPE_UNKNOWN) {
        (key.isCertificate() ? ssh_pki_import_cert_base64
                             : ssh_pki_import_pubkey_base64)(key.blob.toBase64().constData(), type, &handle);
    }
    return KeyHandle(handle);
}

PublicKey publicHalfOf(ssh_key key)
{
    char* base64 = nullptr;
    ssh_pki_export_pubkey_base64(key, &base64);
    const PublicKey half{QByteArray::fromBase64(base64)};
    ssh_string_free_char(base64);
    return half;
}

PublicKey writeNewKey(const QString& path, const QString& passphrase)
{
    ssh_key made = nullptr;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" // Its successor is not in libssh 0.10 or 0.11.
    ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &made);
#pragma GCC diagnostic pop
    const KeyHandle key(made);
    const QByteArray secret = passphrase.toUtf8();
    if (!key ||
        ssh_pki_export_privkey_file(key.get(), secret.isEmpty() ? nullptr : secret.constData(), nullptr, nullptr,
                                    qUtf8Printable(path)) != SSH_OK ||
        !KeyFile{path}.load(passphrase)) {
        throw Error(tr("Can't write a key to %1.").arg(path), tr("Check the folder's permissions and free space."));
    }
    return publicHalfOf(key.get());
}

} // namespace rockyard
