#include "core/bisect/Choice.h"

#include "core/base/Scripts.h"
#include "core/remote/LocalConnection.h"

#include <QTemporaryDir>

namespace rockyard {
namespace {

/// Parents come first. What both versions have is cut down to the commits that the added ones start from.
std::vector<Revision> shapeOf(const History& history)
{
    QSet<QString> known(history.mergeBases.begin(), history.mergeBases.end());
    for (const Revision& revision : history.added) {
        known << revision.id;
    }
    std::vector<Revision> shape;
    QStringList roots;
    for (const Revision& revision : history.added) {
        for (const QString& parent : revision.parents) {
            if (!known.contains(parent)) {
                known << parent;
                roots << parent;
                shape.push_back({parent});
            }
        }
    }
    for (const QString& base : history.mergeBases) {
        shape.push_back({base, roots});
    }
    if (!history.mergeBases.contains(history.earlier.id)) {
        shape.push_back({history.earlier.id, history.mergeBases});
    }
    shape.insert(shape.end(), history.added.rbegin(), history.added.rend());
    return shape;
}

} // namespace

BisectChoice chooseNextVersion(const History& history, const std::vector<Trial>& tried, const std::stop_token& stop)
{
    const std::vector<Revision> shape = shapeOf(history);
    QHash<QString, QString> marks;
    QString stream;
    for (const Revision& revision : shape) {
        const QString mark = marks[revision.id] = QString::number(marks.size() + 1);
        stream += QString("reset refs/heads/all\ncommit refs/heads/all\nmark :%1\ncommitter a <a> %1 +0000\ndata 0\n")
                      .arg(mark);
        for (qsizetype index = 0; index < revision.parents.size(); ++index) {
            stream += (index == 0 ? "from :" : "merge :") + marks.value(revision.parents[index]) + '\n';
        }
    }
    const QTemporaryDir folder;
    writeFile(folder.filePath("stream"), stream.toUtf8());
    Command choose{hostScript("bisect/choose"), {folder.path(), marks[history.later.id], marks[history.earlier.id]}};
    QStringList judged{history.later.id, history.earlier.id};
    for (const Trial& trial : tried) {
        if (trial.verdict != Verdict::Open && !judged.contains(trial.version)) {
            judged << trial.version;
            choose.arguments << verdictName(trial.verdict) << marks[trial.version];
        }
    }
    const Sections output(
        std::make_shared<LocalConnection>()
            ->run(choose, stop, std::chrono::minutes(30))
            .require(tr("git could not choose the next version."), tr("Install git on this computer.")));
    QHash<QString, QString> versions;
    for (const QString& line : output.lines("marks")) {
        versions[line.section(' ', 1)] = shape.at(line.section(' ', 0, 0).mid(1).toUInt() - 1).id;
    }
    const QString next = versions.value(output.text("next"));
    BisectChoice choice{judged.contains(next) ? QString() : next};
    for (const QString& commit : output.lines("suspects")) {
        choice.suspects << versions.value(commit);
    }
    return choice;
}

} // namespace rockyard
