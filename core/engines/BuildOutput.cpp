#include "core/engines/BuildOutput.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

QString titleAt(const std::vector<BuildStep>& steps, qsizetype index)
{
    return index >= 0 && index < std::ssize(steps) ? steps.at(index).title : QString();
}

// BuildKit numbers only the instructions that make a layer, and not always FROM, so count from the stage's end.
QString buildKitTitle(const std::vector<BuildStep>& steps, const QString& stage, int stepsAfter)
{
    std::vector<BuildStep> layers;
    std::ranges::copy_if(steps, std::back_inserter(layers), [&](const BuildStep& step) {
        return step.stage == stage && QStringList{"FROM", "RUN", "COPY", "ADD"}.contains(step.keyword);
    });
    return titleAt(layers, std::ssize(layers) - 1 - stepsAfter);
}

// Steps interleave, and each line starts with its step's number. When one fails, its siblings read CANCELED.
std::optional<FailedStep> fromBuildKit(const QStringList& lines, const std::vector<BuildStep>& steps)
{
    static const QRegularExpression failure(R"(^(#\d+ )ERROR(?!.*context canceled))");
    static const QRegularExpression header(R"(^\[(\S+) +(\d+)/(\d+)\] )");
    static const QRegularExpression output(R"(^\d+\.\d+(?: |$)|^ERROR: (?!executor failed|process "))");
    const qsizetype failedLine = lines.indexOf(QRegularExpression(failure.pattern() + ".*"));
    if (failedLine < 0) {
        return std::nullopt;
    }
    const QString prefix = failure.match(lines[failedLine]).captured(1);
    FailedStep step;
    for (const QString& line : lines) {
        const QString rest = line.startsWith(prefix) ? line.mid(prefix.size()) : QString();
        if (const auto name = header.match(rest); name.hasMatch()) {
            step.title = buildKitTitle(steps, name.captured(1), name.captured(3).toInt() - name.captured(2).toInt());
        } else if (rest.startsWith("http://") || rest.startsWith("https://")) {
            step.title = "Downloading " + rest; // An ADD's download is a step of its own, named by its URL.
        } else if (const auto text = output.match(rest); text.hasMatch()) {
            step.lines << rest.mid(text.capturedLength());
        }
    }
    return step;
}

qsizetype firstStepOfStage(const std::vector<BuildStep>& steps, int stageNumber)
{
    const auto first = std::ranges::find_if(
        steps, [&stageNumber](const BuildStep& step) { return step.keyword == "FROM" && --stageNumber == 0; });
    return first - steps.begin();
}

// The legacy builder and Podman run one step after another, so the last one to start is the one that failed. But Podman
// may start the next stage before it reports the failure, and then its report's quote of the step decides.
FailedStep fromSequentialBuilder(const QStringList& lines, const std::vector<BuildStep>& steps)
{
    static const QRegularExpression header(R"(^(?:\[(\d+)/\d+\] STEP|Step) (\d+)/\d+ ?: )");
    static const QRegularExpression chatter(
        R"(^ ---> |^Removing intermediate|^The command '.*' returned|^Error: .*building at STEP ".*while running runtime)");
    const QString report = lines.filter("Error: building at STEP \"").value(0);
    FailedStep step;
    bool isReported = false;
    bool inLaterStage = false;
    for (const QString& line : lines) {
        if (const auto name = header.match(line); name.hasMatch()) {
            const bool quoted =
                report.simplified().contains("STEP \"" + line.mid(name.capturedLength()).simplified() + '"');
            inLaterStage = isReported && !quoted;
            if (!inLaterStage) {
                const qsizetype first = firstStepOfStage(steps, std::max(name.captured(1).toInt(), 1));
                step = {titleAt(steps, first + name.captured(2).toInt() - 1), {}};
                isReported = quoted;
            }
        } else if ((!inLaterStage || line == report) && !line.contains(chatter)) {
            step.lines << line;
        }
    }
    return step;
}

} // namespace

FailedStep findFailedStep(const QStringList& logLines, const std::vector<BuildStep>& steps)
{
    const std::optional<FailedStep> step = fromBuildKit(logLines, steps);
    return step ? *step : fromSequentialBuilder(logLines, steps);
}

} // namespace rockyard
