#include "core/builds/BuildSecrets.h"

#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

QString keychainNameOf(const QString& secret)
{
    requireSecretName(secret);
    return "build-secret:" + secret;
}

} // namespace

bool keepBuildSecret(Services& services, const QString& name, const QString& value, const std::stop_token& stop)
{
    constexpr qsizetype longest = 64'000;
    const QString key = keychainNameOf(name);
    if (value.trimmed().isEmpty() || value.size() > longest || value.contains(QChar::Null)) {
        throw Error(tr("The value of %1 is empty, longer than 64,000 characters, or not text.").arg(name),
                    tr("Give a token, or USER:TOKEN."));
    }
    return services.secrets.keepInKeychain(key, value.trimmed(), stop);
}

void forgetBuildSecret(Services& services, const QString& name, const std::stop_token& stop)
{
    services.secrets.forget(keychainNameOf(name), stop);
}

bool hasBuildSecret(Services& services, const QString& name, const std::stop_token& stop)
{
    return services.secrets.find(keychainNameOf(name), stop).has_value();
}

TextMap readBuildSecrets(Services& services, const QStringList& names, const std::stop_token& stop)
{
    TextMap values;
    for (const QString& name : names) {
        const std::optional<QString> value = services.secrets.find(keychainNameOf(name), stop);
        if (!value) {
            throw Error(
                tr("The keychain has no value for the secret %1.").arg(name),
                tr("Give it one under Secrets on the Recipes page, or with 'rockyard-cli secret set %1'.").arg(name));
        }
        values[name] = *value;
    }
    return values;
}

QString maskingScript(const TextMap& secrets)
{
    static const QRegularExpression special(R"(([][\\/.*^$]))");
    QString script;
    for (const QString& value : secrets) {
        // The token of USER:TOKEN may be printed alone. Blanking a very short piece would garble the log.
        for (const QString& line : value.split('\n')) {
            for (QString piece : {line.trimmed(), line.section(':', 1).trimmed()}) {
                if (piece.size() >= 6) {
                    script += QString("s/%1/***/g\n").arg(piece.replace(special, R"(\\1)"));
                }
            }
        }
    }
    return script;
}

} // namespace rockyard
