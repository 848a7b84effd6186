#include "core/model/Versions.h"

#include <QMap>
#include <QRegularExpression>

#include <optional>
#include <vector>

namespace rockyard {
namespace {

/// Sorts as a number of any length.
using Digits = std::pair<std::size_t, std::string>;

Digits digitsOf(const QString& number)
{
    std::string text = number.toStdString();
    text.erase(0, text.find_first_not_of('0'));
    return {text.size(), text};
}

struct PythonVersion {
    Digits epoch;
    std::vector<Digits> release;
    std::pair<int, Digits> early;
    std::pair<bool, Digits> post;
    std::pair<bool, Digits> development;
    std::vector<std::pair<bool, Digits>> local; ///< A word has the length zero, and comes before any number.

    auto operator<=>(const PythonVersion&) const = default;
};

std::optional<PythonVersion> readPythonVersion(const QString& text)
{
    static const QRegularExpression form(
        R"(\Av?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-_.]?(alpha|beta|preview|pre|a|b|c|rc)[-_.]?(\d*))?)"
        R"((?|-(\d+)|[-_.]?(?:post|rev|r)[-_.]?(\d*))?(?:[-_.]?dev[-_.]?(\d*))?(?:\+([a-z0-9]+(?:[-_.][a-z0-9]+)*))?\z)");
    static const QRegularExpression separator("[-_.]");
    static const QRegularExpression number(R"(\A\d+\z)");
    const QRegularExpressionMatch parts = form.match(text.trimmed().toLower());
    if (!parts.hasMatch()) {
        return std::nullopt;
    }
    PythonVersion version{.epoch = digitsOf(parts.captured(1)),
                          .post = {parts.hasCaptured(5), digitsOf(parts.captured(5))},
                          .development = {!parts.hasCaptured(6), digitsOf(parts.captured(6))}};
    std::ranges::transform(parts.captured(2).split('.'), std::back_inserter(version.release), digitsOf);
    while (!version.release.empty() && version.release.back().first == 0) {
        version.release.pop_back();
    }
    // 1.0.dev1 comes before 1.0a1, and 1.0 after every candidate.
    const int withoutPhase = parts.hasCaptured(6) && !parts.hasCaptured(5) ? 0 : 4;
    const QMap<QString, int> phases{{"", withoutPhase}, {"a", 1}, {"b", 2}};
    version.early = {phases.value(parts.captured(3).left(1), 3), digitsOf(parts.captured(4))};
    for (const QString& word : parts.captured(7).split(separator, Qt::SkipEmptyParts)) {
        const bool isNumber = word.contains(number);
        version.local.emplace_back(isNumber, isNumber ? digitsOf(word) : Digits{0, word.toStdString()});
    }
    return version;
}

/// A tilde comes before the end, and letters before all other signs.
std::vector<int> debianWeights(const QString& text)
{
    std::vector<int> weights;
    for (const QChar sign : text) {
        weights.push_back(sign == '~' ? -1 : sign.unicode() + 256 * static_cast<int>(!sign.isLetter()));
    }
    weights.push_back(0);
    return weights;
}

std::strong_ordering compareDebianParts(QString first, QString second)
{
    const auto takeRun = [](QString& text) {
        static const QRegularExpression run(R"(\A(\D*)(\d*))");
        const QRegularExpressionMatch parts = run.match(text);
        text = text.mid(parts.capturedLength());
        return std::pair(debianWeights(parts.captured(1)), digitsOf(parts.captured(2)));
    };
    std::strong_ordering order = std::strong_ordering::equal;
    while (std::is_eq(order) && !(first + second).isEmpty()) {
        order = takeRun(first) <=> takeRun(second);
    }
    return order;
}

} // namespace

std::partial_ordering comparePythonVersions(const QString& first, const QString& second)
{
    const std::optional<PythonVersion> one = readPythonVersion(first);
    const std::optional<PythonVersion> other = readPythonVersion(second);
    return one && other ? *one <=> *other : std::partial_ordering::unordered;
}

std::partial_ordering compareDebianVersions(const QString& first, const QString& second)
{
    static const QRegularExpression form(R"(\A(?:(\d+):)?(.*?)(?:-([^-]*))?\z)");
    const QRegularExpressionMatch one = form.match(first);
    const QRegularExpressionMatch other = form.match(second);
    std::strong_ordering order = std::strong_ordering::equal;
    for (int part = 1; part <= 3 && std::is_eq(order); ++part) {
        order = compareDebianParts(one.captured(part), other.captured(part));
    }
    return order;
}

} // namespace rockyard
