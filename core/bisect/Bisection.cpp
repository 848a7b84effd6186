#include "core/bisect/Bisection.h"

#include "core/model/Records.h"

#include <QDir>

#include <spdlog/spdlog.h>

#include <bit>

namespace rockyard {

// NOLINTBEGIN: the library's macros.
NLOHMANN_JSON_SERIALIZE_ENUM(
    Verdict, {{Verdict::Open, "open"}, {Verdict::Good, "good"}, {Verdict::Bad, "bad"}, {Verdict::Skip, "skip"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Bisection::State, {{Bisection::State::Running, "running"},
                                                {Bisection::State::Paused, "paused"},
                                                {Bisection::State::Found, "found"},
                                                {Bisection::State::Stopped, "stopped"},
                                                {Bisection::State::Failed, "failed"}})
ROCKYARD_JSON(BisectRequest, host, recipeText, varied, good, bad, command, options, buildSlurm, mostJobs, hostNetwork,
              held, agreesToSync)
ROCKYARD_JSON(Trial, version, verdict, reason, builds, runs, failedStep, mishaps, pulledBase, earlierImages, installed,
              isCleanedUp)
ROCKYARD_JSON(Bisection, id, key, recipe, startedAt, request, history, state, problem, advice, tried, suspects, code,
              node, machine, warnings)
// NOLINTEND

namespace {

constexpr int bisectionFormat = 1;

QString bisectionFolder(const Folders& folders)
{
    return folders.data + "/bisections";
}

} // namespace

QString verdictName(Verdict verdict)
{
    return Json(verdict).get<QString>();
}

const Trial* Bisection::trialOf(const QString& version) const
{
    const auto found = std::ranges::find(tried, version, &Trial::version);
    return found == tried.end() ? nullptr : &*found;
}

int Bisection::buildsLeft() const
{
    const auto isUnjudged = [this](const QString& version) {
        return !trialOf(version) || trialOf(version)->verdict == Verdict::Open;
    };
    const QStringList between = suspects.mid(1);
    const auto halvings = std::bit_width(static_cast<std::size_t>(std::ranges::count_if(between, isUnjudged)));
    QStringList ends = QStringList{history.earlier.id, history.later.id} + history.mergeBases;
    ends.removeDuplicates();
    return hasEnded() ? 0 : static_cast<int>(halvings + std::ranges::count_if(ends, isUnjudged));
}

QString Bisection::firstBad() const
{
    const bool areEndsConfirmed =
        tried.size() >= 2 && tried[0].verdict == Verdict::Bad && tried[1].verdict == Verdict::Good;
    return areEndsConfirmed ? suspects.value(0) : QString();
}

QString Bisection::lastGood() const
{
    if (firstBad().isEmpty()) {
        return {};
    }
    // Past a merge, the latest good verdict may lie on a branch that the first bad commit is not on.
    for (const QString& parent : history.find(suspects.back()).parents) {
        if (trialOf(parent) && trialOf(parent)->verdict == Verdict::Good) {
            return parent;
        }
    }
    return std::ranges::find(tried.rbegin(), tried.rend(), Verdict::Good, &Trial::verdict)->version;
}

std::vector<Bisection> listBisections(const Folders& folders)
{
    std::vector<Bisection> all;
    for (const QString& file : QDir(bisectionFolder(folders)).entryList({"*.json"}, QDir::Files, QDir::Reversed)) {
        try {
            all.push_back(loadBisection(folders, file.chopped(5)));
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what());
        }
    }
    return all;
}

Bisection loadBisection(const Folders& folders, const QString& id)
{
    QFile file(bisectionPath(folders, id));
    Json json = parseJson(file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString());
    const std::optional<Bisection> bisection = fromJson<Bisection>(json);
    if (!bisection || json["format"] != bisectionFormat) {
        throw Error(tr("%1 is gone or damaged, or was written by a newer Rockyard.").arg(file.fileName()),
                    tr("Update Rockyard, or start the bisect again."));
    }
    return *bisection;
}

void saveBisection(const Folders& folders, const Bisection& bisection)
{
    Json json = bisection;
    json["format"] = bisectionFormat;
    ensureBisectionFolder(folders);
    writeFile(bisectionPath(folders, bisection.id), jsonText(json).toUtf8());
}

QString ensureBisectionFolder(const Folders& folders)
{
    QString folder = bisectionFolder(folders);
    if (!QFile::exists(folder)) {
        ensureFolder(folder);
        // A search holds the values of its command's variables until it ends.
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
    return folder;
}

QString bisectionPath(const Folders& folders, const QString& id)
{
    return bisectionFolder(folders) + '/' + id + ".json";
}

QString keyOfBisection(const BisectRequest& request)
{
    return shortHash(jsonText(request));
}

} // namespace rockyard
