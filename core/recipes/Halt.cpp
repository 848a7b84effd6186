#include "core/recipes/Halt.h"

#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/recipes/Instructions.h"
#include "core/recipes/OwnDockerfile.h"

#include <span>

namespace rockyard {
namespace {

bool isNamesake(const BuildStep& first, const BuildStep& second)
{
    return first.stage == second.stage && first.keyword == second.keyword && first.title == second.title;
}

qsizetype placeOfHalt(const std::vector<BuildStep>& steps, const Halt& halt)
{
    for (qsizetype index = 0, seen = 0; index < std::ssize(steps); ++index) {
        if (isNamesake(steps[index], halt.step) && seen++ == halt.namesakes) {
            return index;
        }
    }
    throw Error(tr("The build no longer has the step \"%1\".").arg(halt.step.title),
                tr("Its Dockerfile or the catalogue has changed since. Retry the build first."));
}

QString execForm(const QStringList& words)
{
    // Podman 5 would take << for a heredoc.
    return QString::fromUtf8(QJsonDocument(QJsonArray::fromStringList(words)).toJson(QJsonDocument::Compact))
        .replace("<<", "<\\u003c");
}

/// Empty for the shell's form.
QStringList wordsOfExecForm(const QString& text)
{
    return jsonStrings(QJsonDocument::fromJson(text.toUtf8()).array());
}

/// The SHELL in force at an instruction. A stage has that of the stage it starts from.
QStringList shellAt(const std::vector<Instruction>& instructions, qsizetype place)
{
    const QStringList usual{"/bin/sh", "-c"};
    QMap<QString, QStringList> shells;
    QString stage;
    for (const Instruction& each : std::span(instructions).first(place)) {
        if (each.keyword() == "FROM") {
            const QStringList words = each.text.toLower().split(' ').filter(QRegularExpression("^(?!--)"));
            stage = words.value(3);
            shells[stage] = shells.value(words.value(1), usual);
        } else if (each.keyword() == "SHELL") {
            shells[stage] = wordsOfExecForm(each.text.section(' ', 1));
        }
    }
    return shells.value(stage, usual);
}

QStringList secretsMountedBy(QString flags)
{
    static const QRegularExpression mount(R"(--mount=(\S*type=secret\S*))");
    QStringList secrets;
    for (const QRegularExpressionMatch& match : mount.globalMatch(flags.remove('"').remove('\''))) {
        TextMap keys;
        for (const QString& pair : match.captured(1).split(',')) {
            keys[pair.section('=', 0, 0).toLower()] = pair.section('=', 1);
        }
        // Builders take the first of these for its name.
        for (const char* key : {"id", "source", "src", "target", "dst", "destination", "env"}) {
            if (keys.contains(key)) {
                secrets << keys[key].section('/', -1);
                break;
            }
        }
    }
    secrets.removeDuplicates();
    return secrets;
}

/// A SHELL, and the step's RUN, which through that goes only as far as `reach` and never fails.
QString notingInstructions(const QString& run, QStringList shell, const QString& reach)
{
    static const QRegularExpression start(R"(\A\s*RUN((?:(?:\s|[\\`]\n)+--\S+)*)(?:\s|[\\`]\n)+)",
                                          QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch head = start.match(run);
    QString flags = reach == "all" ? head.captured(1) : QString();
    for (const QString& secret : secretsMountedBy(flags)) {
        flags += QString(" --mount=type=secret,id=%1,target=/run/rockyard-secrets/%1,mode=0444").arg(secret);
    }
    const QString command = run.mid(head.capturedLength());
    QStringList words = wordsOfExecForm(QString(command).remove("\\\n"));
    const bool isExecForm = !words.isEmpty();
    if (isExecForm && (words.size() < 3 || !words.contains("/bin/sh") || !words.contains("-ec"))) {
        words = {"/bin/sh", "-c", shellJoin(words)};
    }
    if (shell.filter(QRegularExpression(R"((\A|/)(ba|da|a)?sh\z)")).isEmpty()) {
        throw Error(tr("The step runs in %1, which is not a POSIX shell.").arg(shell.value(0)),
                    tr("Give it one with a SHELL instruction, and build again."));
    }
    const QStringList noting{"/bin/sh", "-c", hostScript("builds/install-notes"), hostScript("builds/failed-step"),
                             reach};
    return QString("SHELL %1\nRUN%2 %3\n")
        .arg(execForm(noting + shell), flags, isExecForm ? execForm(noting + words) : command);
}

QString haltedText(const QString& text, qsizetype place, const QString& reach)
{
    const std::vector<Instruction> instructions = instructionsOf(text);
    const Instruction& failed = instructions.at(place);
    const QStringList lines = text.split('\n');
    const QString before = lines.mid(0, failed.firstLine).join('\n') + '\n';
    return failed.keyword() != "RUN"
               ? before
               : before + notingInstructions(lines.mid(failed.firstLine, failed.lineCount).join('\n'),
                                             shellAt(instructions, place), reach);
}

} // namespace

Halt Halt::at(const std::vector<BuildStep>& steps, qsizetype failed, bool runsStep)
{
    const BuildStep& step = steps.at(failed);
    return {step,
            std::count_if(steps.begin(), steps.begin() + failed,
                          [&step](const BuildStep& other) { return isNamesake(other, step); }),
            runsStep};
}

Dockerfile haltDockerfile(Dockerfile dockerfile, const Halt& halt)
{
    const qsizetype place = halt.step.isOfOwnDockerfile() ? 1 : placeOfHalt(dockerfile.steps, halt);
    const BuildStep failed = dockerfile.steps[place];
    const QString stage = dockerfile.steps[place - 1].stage;
    dockerfile.text = haltedText(dockerfile.text, place, halt.runsStep ? "all" : "preamble");
    dockerfile.steps.resize(place);
    if (failed.keyword == "RUN") {
        const QString title = halt.runsStep ? failed.title + ", up to its failure" : "Readying the step's folder";
        dockerfile.steps.insert(dockerfile.steps.end(),
                                {{stage, "SHELL", "Noting each command"}, {stage, "RUN", title, failed.component}});
    }
    // A base that Rockyard built would pass on how its own containers start.
    dockerfile.text += QString(R"(LABEL %1="{}" %2="")").arg(launchLabel, editableLabel) + '\n';
    dockerfile.steps.push_back({stage, "LABEL", "Setting labels"});
    return dockerfile;
}

QString haltOwnDockerfile(const QString& text, const BaseBuild& base, const Halt& halt)
{
    const OwnDockerfile own = readOwnDockerfile(text, base);
    return haltedText(text, own.places.at(placeOfHalt(own.steps, halt)), halt.runsStep ? "all" : "none");
}

} // namespace rockyard
