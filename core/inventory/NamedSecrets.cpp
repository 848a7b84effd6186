#include "core/inventory/NamedSecrets.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

QString keychainNameOf(const QString& secret)
{
    requireSecretName(secret);
    return "build-secret:" + secret;
}

} // namespace

void requireSecretName(const QString& name)
{
    static const QRegularExpression form(R"(\A[A-Za-z0-9][A-Za-z0-9._-]{0,62}\z)");
    if (!name.contains(form)) {
        throw Error(
            tr("'%1' is not the name of a secret.").arg(name.left(200)),
            tr("Use up to 63 letters, digits, dots, dashes and underscores. The value belongs in the keychain."));
    }
}

bool keepNamedSecret(Services& services, const QString& name, const QString& value, const std::stop_token& stop)
{
    constexpr qsizetype longest = 64'000;
    const QString key = keychainNameOf(name);
    if (value.trimmed().isEmpty() || value.size() > longest || value.contains(QChar::Null)) {
        throw Error(tr("The value of %1 is empty, longer than 64,000 characters, or not text.").arg(name),
                    tr("Give a token, or USER:TOKEN."));
    }
    return services.secrets.keepInKeychain(key, value.trimmed(), stop);
}

void forgetNamedSecret(Services& services, const QString& name, const std::stop_token& stop)
{
    services.secrets.forget(keychainNameOf(name), stop);
}

bool hasNamedSecret(Services& services, const QString& name, const std::stop_token& stop)
{
    return services.secrets.find(keychainNameOf(name), stop).has_value();
}

TextMap readNamedSecrets(Services& services, const QStringList& names, const std::stop_token& stop)
{
    TextMap values;
    for (const QString& name : names) {
        const std::optional<QString> value = services.secrets.find(keychainNameOf(name), stop);
        if (!value) {
            throw Error(tr("The keychain has no value for the secret %1.").arg(name),
                        tr("Give it one under Secrets on the Recipes page, or with 'rockyard-cli "
                           "secret set %1'.")
                            .arg(name));
        }
        values[name] = *value;
    }
    return values;
}

QStringList maskedPieces(const TextMap& secrets)
{
    QStringList pieces;
    for (const QString& value : secrets) {
        // The token of USER:TOKEN may be printed alone. Blanking a very short piece would garble the log.
        for (const QString& line : value.split('\n')) {
            pieces << line.trimmed() << line.section(':', 1).trimmed();
        }
    }
    pieces.removeIf([](const QString& piece) { return piece.size() < 6; });
    return pieces;
}

QString maskingScript(const TextMap& secrets)
{
    static const QRegularExpression special(R"(([][\\/.*^$]))");
    QString script;
    for (QString piece : maskedPieces(secrets)) {
        script += QString("s/%1/***/g\n").arg(piece.replace(special, R"(\\1)"));
    }
    return script;
}

} // namespace rockyard
