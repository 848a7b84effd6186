#include "core/recipes/Tokens.h"

#include "core/base/Text.h"

namespace rockyard {
namespace {

const QRegularExpression& knownTokenForm()
{
    static const QRegularExpression form(
        R"(\b(?:hf_[A-Za-z0-9]{16,}|gh[pousr]_\w{16,}|github_pat_\w{16,}|(?:glpat|nvapi|xox[abprs]|sk)-[\w-]{16,}|)"
        R"(A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+)|-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*|)"
        R"((?<=://)[^/\s:]*:[^/\s]*(?=@)|(?<=http://|https://)[^/\s]+(?=@))");
    return form;
}

} // namespace

bool isNamedLikeSecret(const QString& name)
{
    static const QRegularExpression form(
        R"((?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|APIKEY|CREDENTIALS?|SECRET_KEY_BASE|[_-]PWD|)"
        R"((?:\A|[_-])(?:KEY|PAT|PASS))(?:_?\d+)?\z)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofLanguageModels(
        R"((?:\A|[_-])(?:[be]os|pad|unk|sep|cls|mask|stop|per)[_-]token\z)", QRegularExpression::CaseInsensitiveOption);
    return name.contains(form) && !name.contains(ofLanguageModels);
}

bool holdsKnownToken(const QString& text)
{
    return text.contains(knownTokenForm());
}

bool looksLikeSecret(const QString& name, const QString& value)
{
    static const QRegularExpression harmless(
        R"(\A(?:|[01]|true|false|~?/[a-z0-9_./-]*|[\w./-]+\.(?:pem|key|crt|json))\z)");
    static const QRegularExpression random(R"(\A(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z0-9+]{32,}={0,2}\z)");
    return holdsKnownToken(value) || value.contains(random) || (isNamedLikeSecret(name) && !value.contains(harmless));
}

QString withoutTokens(const QString& text)
{
    // The value is only looked at, since it may be the next name.
    static const QRegularExpression given(R"(([\w-]+)(?:=|(?<=[a-z]) )(?=("[^"]*"|'[^']*'|\S+)))");
    QString shown = QString(text).replace(knownTokenForm(), "***");
    QStringList values;
    for (const QRegularExpressionMatch& match : given.globalMatch(shown)) {
        const bool isGiven = match.captured().endsWith('=') || match.captured().startsWith("--");
        const QString value = match.captured(2);
        if (isGiven && !value.left(2).contains('$') && looksLikeSecret(match.captured(1), value)) {
            values << value;
        }
    }
    for (const QString& value : values) {
        shown.replace(value, "***");
    }
    return shown;
}

} // namespace rockyard
