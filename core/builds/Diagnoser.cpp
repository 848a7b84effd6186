#include "core/builds/Diagnoser.h"

#include "core/base/LogFilter.h"
#include "core/base/Yaml.h"
#include "core/engines/BuildOutput.h"

namespace rockyard {
namespace {

constexpr qsizetype excerptLines = 10;

QString excerptEndingAt(const QStringList& lines, qsizetype last)
{
    const qsizetype end = std::min(last + 1, lines.size());
    const qsizetype start = std::max<qsizetype>(end - excerptLines, 0);
    QStringList excerpt = lines.mid(start, end - start);
    for (QString& line : excerpt) {
        line.truncate(400);
    }
    return excerpt.join('\n');
}

// job-run.sh heads each part of the log with a line that starts with an arrow.
QStringList linesUnder(const QStringList& lines, const QString& heading)
{
    const auto start =
        std::ranges::find_if(lines, [&](const QString& line) { return line.startsWith("==> " + heading); });
    const auto first = start == lines.end() ? lines.begin() : start + 1;
    static const QRegularExpression nextHeading(R"(^==> (Check \d+ (passed|failed)|Build failed)$)");
    return {first, std::find_if(first, lines.end(), [](const QString& line) { return line.contains(nextHeading); })};
}

} // namespace

Diagnoser::Diagnoser(const Folders& folders)
{
    for (const QString& path : knowledgeFiles(folders, "diagnoses")) {
        const YamlValue file = YamlValue::load(path);
        file.requireFormat(1);
        file.allowKeys({"format", "failures", "ignoredWarnings"});
        std::vector<Rule> rules;
        for (const YamlValue& rule : file["failures"].items()) {
            rule.allowKeys({"match", "cause", "advice", "onlyAtEnd"});
            rules.push_back({rule.required("match", "'No space left'").pattern(),
                             rule.required("cause", "the disk is full").text(),
                             rule.required("advice", "Free some space.").text(), rule["onlyAtEnd"].flag()});
        }
        // The user's files come last, and their rules are tried first.
        m_rules.insert(m_rules.begin(), rules.begin(), rules.end());
        std::ranges::transform(file["ignoredWarnings"].items(), std::back_inserter(m_ignoredWarnings),
                               &YamlValue::pattern);
    }
}

Diagnosis Diagnoser::explain(const Job& job, const QString& phase, const QByteArray& logEnd) const
{
    QStringList lines = plainText(logEnd).split('\n');
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    if (phase == "pull") {
        return explainLines("Pulling the base " + job.lock.base, linesUnder(lines, "Pulling"),
                            "Check the base's name, and that the host reaches its registry.");
    }
    if (const QStringList said = linesUnder(lines, "Inspecting the base"); phase == "base") {
        return {said.value(0), said.value(1), {}};
    }
    if (phase == "fetch" || phase == "start") {
        return explainLines(phase == "fetch" ? "Fetching a private source" : "Starting a container",
                            lines.mid(lines.size() - 30), "Correct what the output names, then build again.");
    }
    if (phase == "tag") {
        return explainLines("Tagging the image", linesUnder(lines, "Tagging"), "Choose another tag.");
    }
    const auto check = std::ranges::find(job.checks, "failed", &CheckReport::state);
    if (phase == "check" && check != job.checks.end()) {
        Diagnosis diagnosis = explainLines(QString("The check \"%1\"").arg(check->title),
                                           linesUnder(lines, QString("Check %1:").arg(check - job.checks.begin() + 1)),
                                           "Correct the check, or what it tests.");
        diagnosis.advice += QString(" The image is kept as %1, so you can launch it and look.").arg(job.ownTag());
        return diagnosis;
    }
    const FailedStep step = findFailedStep(linesUnder(lines, "Building"), job.steps);
    return explainLines(step.title.isEmpty() ? "The build" : step.title, step.lines,
                        "Correct what its output names, then build again. The steps before it are cached.");
}

Diagnosis Diagnoser::explainLines(const QString& what, const QStringList& lines, const QString& usualAdvice) const
{
    // The earliest match wins: later errors are often only its consequences.
    for (qsizetype index = 0; index < lines.size(); ++index) {
        for (const Rule& rule : m_rules) {
            const QRegularExpressionMatch match = rule.pattern.match(lines[index].left(2000));
            if (match.hasMatch() && (!rule.onlyAtEnd || index + 3 >= lines.size())) {
                QString cause = rule.cause;
                for (int group = rule.pattern.captureCount(); group > 0; --group) {
                    cause.replace('\\' + QString::number(group), match.captured(group));
                }
                return {QString("%1 failed: %2.").arg(what, cause), rule.advice, excerptEndingAt(lines, index + 2)};
            }
        }
    }
    static const QRegularExpression errorLine(R"(.*(\b(error|fatal|ERROR|Error)\b:|^E: ).*)");
    const qsizetype firstError = lines.indexOf(errorLine);
    return {what + (lines.isEmpty() ? " failed without printing anything." : " failed."),
            lines.isEmpty() ? "Make its command print why it fails, or run it by hand in a container." : usualAdvice,
            excerptEndingAt(lines, firstError < 0 ? lines.size() : firstError + 5)};
}

bool Diagnoser::isWorthReporting(const QString& warning) const
{
    return std::ranges::none_of(m_ignoredWarnings, [&](const auto& pattern) { return warning.contains(pattern); });
}

} // namespace rockyard
