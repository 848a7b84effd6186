#include "core/recipes/OwnDockerfile.h"

#include "core/base/Error.h"
#include "core/recipes/Instructions.h"

#include <QSet>

namespace rockyard {
namespace {

struct OwnStage {
    QString name;     ///< As BuildKit calls it.
    QStringList uses; ///< Other stages and images.
    std::vector<BuildStep> steps;
    QList<qsizetype> places;
};

QString withArguments(QString word, const TextMap& arguments)
{
    static const QRegularExpression use(R"(\$(?|(\w+)|\{(\w+)(?::?([-+])([^${}]*))?\}))");
    return replaceMatches(word.remove('"').remove('\''), use, [&](const QRegularExpressionMatch& match) {
        const QString value = arguments.value(match.captured(1));
        if (match.captured(2) == (value.isEmpty() ? "-" : "+")) {
            return match.captured(3);
        }
        // The builder has arguments of its own, such as TARGETARCH.
        return arguments.contains(match.captured(1)) || match.hasCaptured(2) ? value : match.captured();
    });
}

void addLayer(OwnStage& stage, const QString& keyword, const QString& instruction, const TextMap& arguments)
{
    static const QRegularExpression flags(R"(\A\w+( --\S+)*)");
    static const QRegularExpression from(R"((?:--|[,=])from=([^\s,]+))");
    stage.steps.push_back({QString(ownDockerfilePhase) + ':' + stage.name, keyword,
                           instruction.size() > 80 ? instruction.left(79) + "…" : instruction});
    for (const QRegularExpressionMatch& match : from.globalMatch(flags.match(instruction).captured())) {
        stage.uses << withArguments(match.captured(1), arguments);
    }
}

std::vector<OwnStage> stagesOf(const QString& text, const TextMap& given)
{
    TextMap arguments;
    std::vector<OwnStage> stages;
    qsizetype place = -1;
    for (const Instruction& each : instructionsOf(text)) {
        const QString& instruction = each.text;
        ++place;
        QStringList words = instruction.split(' ');
        const QString keyword = words.takeFirst().toUpper();
        if (keyword == "FROM") {
            words.removeIf([](const QString& word) { return word.startsWith("--"); });
            stages.push_back({words.value(2, QString("stage-%1").arg(stages.size())).toLower(),
                              {withArguments(words.value(0), arguments)}});
        } else if (stages.empty()) {
            for (const QString& word : keyword == "ARG" ? words : QStringList()) {
                const QString name = word.section('=', 0, 0);
                if (word.contains('=') || given.contains(name)) {
                    arguments[name] = given.value(name, withArguments(word.section('=', 1), arguments));
                }
            }
        } else if (QStringList{"RUN", "COPY", "ADD", "WORKDIR"}.contains(keyword)) {
            addLayer(stages.back(), keyword, instruction, arguments);
            stages.back().places << place;
        }
    }
    return stages;
}

} // namespace

OwnDockerfile readOwnDockerfile(const QString& text, const BaseBuild& base)
{
    const std::vector<OwnStage> stages = stagesOf(text, base.args);
    QStringList names;
    std::ranges::transform(stages, std::back_inserter(names), &OwnStage::name);
    if (stages.empty()) {
        throw Error(tr("%1 has no FROM instruction.").arg(base.dockerfile), tr("Check that it is a Dockerfile."));
    }
    const qsizetype target = base.target.isEmpty() ? names.size() - 1 : names.indexOf(base.target.toLower());
    if (target < 0) {
        throw Error(tr("%1 has no stage '%2'.").arg(base.dockerfile, base.target), suggestion(base.target, names));
    }
    OwnDockerfile own;
    QSet<qsizetype> needed{target};
    for (qsizetype index = target; index >= 0; --index) {
        if (!needed.contains(index)) {
            continue;
        }
        const OwnStage& stage = stages[index];
        own.steps.insert(own.steps.begin(), stage.steps.begin(), stage.steps.end());
        own.places = stage.places + own.places;
        for (const QString& use : stage.uses) {
            bool isNumber = false;
            const int number = use.toInt(&isNumber);
            if (const qsizetype named = names.indexOf(use.toLower()); isNumber || (named >= 0 && named != index)) {
                needed << (isNumber ? number : named);
            } else if (use != "scratch" && isImageReference(use) && !own.images.contains(use)) {
                own.images.prepend(use);
            }
        }
    }
    return own;
}

} // namespace rockyard
