#include "core/builds/History.h"

#include "core/inventory/NamedSecrets.h"
#include "core/recipes/Validation.h"
#include "core/store/Cache.h"

namespace rockyard {
namespace {

constexpr qsizetype mostCommits = 50'000;

Revision readRevision(const QString& line)
{
    const QStringList fields = line.split('\t');
    return {fields[0], fields.value(1).split(' ', Qt::SkipEmptyParts), line.section('\t', 4).simplified(),
            fields.value(2), fields.value(3)};
}

const QRegularExpression& dateInTag()
{
    static const QRegularExpression date(R"((?<!\d)(20\d\d)([-_.]?)([01]\d)\2([0-3]\d))");
    return date;
}

QStringList wordsOfTag(QString tag)
{
    static const QRegularExpression separator("[-_]");
    return tag.replace(dateInTag(), "@").split(separator);
}

/// rocm7.1 and rocm7.2.4 have one shape, and so have any two commits.
QString shapeOfWord(QString word)
{
    static const QRegularExpression variable(R"(\Ag?[0-9a-f]{7,64}\z|\d+(\.\d+)*)");
    return word.replace(variable, "#");
}

} // namespace

QString Revision::name() const
{
    return isWholeCommit(id) ? id.left(10) : id;
}

History History::ofList(const QString& earlier, const QString& later, QStringList versions,
                        const std::function<bool(const QString&, const QString&)>& isBefore)
{
    History history{.earlier = {earlier}, .later = {later}, .mergeBases = {earlier}};
    versions.removeDuplicates();
    versions.removeIf([&](const QString& each) { return !isBefore(earlier, each) || !isBefore(each, later); });
    std::ranges::stable_sort(versions, isBefore);
    QString parent = earlier;
    for (const QString& version : isBefore(earlier, later) ? versions << later : QStringList()) {
        history.added.insert(history.added.begin(), {version, {std::exchange(parent, version)}});
    }
    return history;
}

Revision History::find(const QString& id) const
{
    const auto found = std::ranges::find(added, id, &Revision::id);
    if (found != added.end()) {
        return *found;
    }
    return id == earlier.id ? earlier : Revision{id};
}

History askHistory(Services& services, const QString& hostName, const Recipe& recipe, const PlannedComponent& component,
                   const QString& earlier, const QString& later, const std::stop_token& stop)
{
    const Cache cache(services.folders);
    const auto keyOf = [&](const QString& from, const QString& to) { return "history " + from + ' ' + to; };
    if (const auto known = fromJson<History>(parseJson(cache.find(keyOf(earlier, later)).value_or(QString())))) {
        return *known;
    }
    QStringList lines;
    for (const QString& version : {earlier, later}) {
        requireVersion(version);
        PlannedComponent atVersion = component;
        atVersion.version = version;
        lines << version << atVersion.tagSpelling();
    }
    const TextMap secrets = readNamedSecrets(services, component.secret.split(' ', Qt::SkipEmptyParts), stop);
    const Sections output = askRepository(component.isSent() ? HostSession() : probeHostOnce(services, hostName, stop),
                                          recipe, component, "builds/read-history", lines, secrets, stop);
    const QStringList ends = output.lines("ends");
    const QStringList commits = output.lines("commits");
    if (ends.size() != 2) {
        throw Error(tr("%1 has no branch, tag or commit '%2' at %3.")
                        .arg(component.name, output.text("missing"), component.source),
                    tr("Check it. A commit can vanish when its branch is rewritten."));
    }
    if (commits.size() > mostCommits) {
        throw Error(tr("Over 50,000 commits of %1 lie between the two.").arg(component.name),
                    tr("Choose versions that are closer together."));
    }
    History history{
        readRevision(ends[0]), readRevision(ends[1]), {}, output.lines("bases"), output.text("dropped").toInt()};
    std::ranges::transform(commits, std::back_inserter(history.added), readRevision);
    cache.keep(keyOf(history.earlier.id, history.later.id), jsonText(history));
    return history;
}

History historyOfTags(const QString& earlier, const QString& later, QStringList tags)
{
    const QStringList first = wordsOfTag(earlier);
    const QStringList last = wordsOfTag(later);
    static const QRegularExpression commit(R"((?<![^-_])g?(?=\d*[a-f])[0-9a-f]{7,64}(?![^-_]))");
    if (!later.contains(dateInTag()) && later.contains(commit)) {
        throw Error(tr("The tag %1 has a commit and no date, so the order of its series is not known.").arg(later),
                    tr("Give dated or numbered tags, or build that project as a component and vary its commits."));
    }
    const auto isLike = [&](const QStringList& words, const QStringList& end) {
        return std::ranges::equal(words, end, [&](const QString& word, const QString& model) {
            const bool isFixed = first.contains(model) && last.contains(model);
            return isFixed ? word == model : shapeOfWord(word) == shapeOfWord(model);
        });
    };
    tags.removeIf(
        [&](const QString& tag) { return !isLike(wordsOfTag(tag), first) && !isLike(wordsOfTag(tag), last); });
    const auto sortKey = [](const QString& tag) {
        const QRegularExpressionMatch date = dateInTag().match(tag);
        return date.captured(1) + date.captured(3) + date.captured(4) + ' ' + tag;
    };
    return History::ofList(earlier, later, tags, [&](const QString& one, const QString& other) {
        return naturallyBefore(sortKey(one), sortKey(other));
    });
}

} // namespace rockyard
