#include "core/logs/Diagnoser.h"

#include "core/base/Text.h"
#include "core/base/Yaml.h"
#include "core/logs/LogText.h"

#include <deque>

namespace rockyard {
namespace {

constexpr std::size_t linesBefore = 3;
constexpr qsizetype linesAfter = 3;
constexpr std::size_t lastLines = 10;
constexpr std::size_t endLines = 3;
// A warning about the network explains only a failure that follows it this closely. Otherwise the step got over it.
constexpr qint64 warningReach = 12;
// All rules together take a second for this many lines. Further from a step's start and end, they see only error lines.
constexpr qint64 closelyReadLines = 100'000;

QString anyOf(const QStringList& expressions)
{
    // Each branch numbers its groups from one.
    return expressions.isEmpty() ? "(*FAIL)" : "(?|(?:" + expressions.join(")|(?:") + "))";
}

QString plainRow(std::string_view bytes)
{
    const LogText row = readLogText(bytes);
    return row.text.mid(row.prefixLength);
}

/// The rows from the event that starts a check to that of its failure.
std::pair<qint64, qint64> rowsOfCheck(const Job& job, const LogFile& log, qsizetype number, const std::stop_token& stop)
{
    const QString wanted = QString("check %1").arg(number);
    std::pair<qint64, qint64> rows{0, log.rowCount()};
    const auto visit = [&](qint64 row, LogRow entry, std::string_view bytes) {
        const QString key = entry.is(LineKind::Output) ? QString() : eventKey(bytes, job.folderFormat);
        rows = {key == wanted ? row : rows.first, key == wanted + " failed" ? row : rows.second};
        return true;
    };
    forEachRow(log, {log.failedStep()}, 0, log.rowCount(), visit, stop);
    return rows;
}

} // namespace

/// A line that may explain the failure, among its neighbours.
struct Diagnoser::Suspect {
    qint64 row = -1;
    QString line;
    const Rule* rule = nullptr;
    QStringList context;
    qsizetype linesWanted = 0;
};

struct Diagnoser::Evidence {
    Suspect byRule;
    Suspect warning;
    Suspect error;
    Suspect vagueError;
    Suspect lastResort;
    Suspect ending;
    QString reason; ///< The builder's.
    int jobs = 0;
};

QString Diagnoser::Rule::causeOf(const QString& line) const
{
    static const QRegularExpression group(R"(\\(\d))");
    const QRegularExpressionMatch match = pattern.match(line);
    return replaceMatches(cause, group, [&](const QRegularExpressionMatch& number) {
        return match.captured(number.captured(1).toInt()).left(200);
    });
}

Diagnoser::Diagnoser(const Folders& folders)
{
    for (const QString& path : knowledgeFiles(folders, "diagnoses")) {
        const YamlValue file = YamlValue::load(path);
        file.requireFormat(1);
        file.allowKeys(
            {"format", "onlyWhenRunning", "failures", "errorLines", "vagueErrors", "warningLines", "ignoredWarnings"});
        std::vector<Rule> rules;
        for (const YamlValue& rule : file["failures"].items()) {
            rule.allowKeys({"match", "cause", "advice", "fix", "onlyAtEnd", "lastResort", "symptom"});
            const QStringList fixes{fewerJobsFix, hostNetworkFix, freeSpaceFix};
            if (const QString fix = rule["fix"].text(); !fix.isEmpty() && !fixes.contains(fix)) {
                throw rule["fix"].error(tr("There is no fix '%1'.").arg(fix), suggestion(fix, fixes));
            }
            rules.push_back({rule.required("match", "'No space left'").pattern(),
                             rule.required("cause", tr("the disk is full")).text(),
                             rule.required("advice", tr("Free some space.")).text(), rule["fix"].text(),
                             rule["onlyAtEnd"].flag(), rule["lastResort"].flag(), file["onlyWhenRunning"].flag(),
                             rule["symptom"].flag(), !path.startsWith(':')});
        }
        // The user's files come last, and their rules are tried first.
        m_rules.insert(m_rules.begin(), rules.begin(), rules.end());
        const auto expression = [](const YamlValue& value) { return value.pattern().pattern(); };
        std::ranges::transform(file["errorLines"].items(), std::back_inserter(m_errorLines), expression);
        std::ranges::transform(file["warningLines"].items(), std::back_inserter(m_warningLines), expression);
        std::ranges::transform(file["vagueErrors"].items(), std::back_inserter(m_vagueErrors), &YamlValue::pattern);
        std::ranges::transform(file["ignoredWarnings"].items(), std::back_inserter(m_ignoredWarnings),
                               &YamlValue::pattern);
    }
}

Diagnosis Diagnoser::explainBuild(const Job& job, const LogFile& log, const std::stop_token& stop) const
{
    const int failed = log.failedStep();
    const BuildStep step = failed >= 0 ? job.steps.at(failed) : BuildStep{.title = tr("The build")};
    Diagnosis diagnosis;
    if (const auto check = std::ranges::find(job.build.checks, "failed", &CheckReport::state);
        check != job.build.checks.end()) {
        const auto [first, end] = rowsOfCheck(job, log, check - job.build.checks.begin() + 1, stop);
        diagnosis = explainRows(tr("The check \"%1\"").arg(check->title), tr("Correct the check, or what it tests."),
                                job, gather(log, {}, first, end, stop));
        diagnosis.advice += tr(" The image is kept as %1, so you can launch it and look.").arg(job.ownTag());
        diagnosis.component = check->component;
    } else {
        const QMap<QString, QString> advice{
            {"pull", tr("Check the base's name, and that the host reaches its registry.")},
            {"tag", tr("Choose another tag.")}};
        const QString usual = tr("Correct what its output names, then build again. The steps before it are cached.");
        diagnosis = explainRows(step.title, step.isPhase() ? advice.value(step.stage, usual) : usual, job,
                                gather(log, {failed}, 0, log.rowCount(), stop));
        diagnosis.component = step.component;
        // The recipe's keys act only after that file.
        static const QRegularExpression recipeKeys(R"(\bunder (apt|pip|env)|\bcomponent|\brecipe)");
        if (step.isOfOwnDockerfile() && diagnosis.advice.contains(recipeKeys)) {
            diagnosis.advice = tr("Correct that step of your Dockerfile, or install what it lacks in an earlier one.");
        }
    }
    diagnosis.step = failed;
    return diagnosis;
}

Diagnoser::Evidence Diagnoser::gather(const LogFile& log, const StepSet& steps, qint64 firstRow, qint64 endRow,
                                      const std::stop_token& stop) const
{
    static const QRegularExpression jobCount(R"(^Compiling \S+ with (\d+) jobs?$)");
    QStringList expressions = m_errorLines + QStringList{jobCount.pattern()};
    std::ranges::transform(m_rules, std::back_inserter(expressions),
                           [](const Rule& rule) { return rule.pattern.pattern(); });
    LogPattern::Matcher anyRule{LogPattern(anyOf(expressions))};
    const LogPattern errors = errorPattern();
    const QRegularExpression& errorLine = errors.forText();
    LogPattern::Matcher anyError(errors);
    const QRegularExpression warningLine = warningPattern().forText();
    qint64 linesRead = 0;
    qint64 lastWarning = 0;
    Evidence found;
    std::deque<std::pair<qint64, std::string>> recent;
    const auto accuse = [&](Suspect& suspect, std::size_t place, const Rule* rule, qsizetype linesWanted) {
        if (suspect.row < 0) {
            suspect = {recent[place].first, plainRow(recent[place].second), rule, {}, linesWanted};
            for (std::size_t index = place - std::min(place, linesBefore); index < recent.size(); ++index) {
                suspect.context << plainRow(recent[index].second);
            }
        }
    };
    const auto judge = [&](const QString& line) {
        const std::size_t place = recent.size() - 1;
        found.jobs = std::max(found.jobs, jobCount.match(line).captured(1).toInt());
        const bool isError = line.contains(errorLine);
        for (const Rule& rule : m_rules) {
            if (!rule.onlyAtEnd && (steps.empty() || !rule.onlyWhenRunning) && line.contains(rule.pattern)) {
                if (!rule.lastResort && !isError && line.contains(warningLine)) {
                    lastWarning = linesRead;
                    accuse(found.warning, place, &rule, linesAfter);
                    continue;
                }
                if (rule.lastResort && isError && !found.lastResort.line.contains(errorLine)) {
                    found.lastResort = {};
                }
                accuse(rule.lastResort ? found.lastResort : found.byRule, place, &rule, linesAfter);
            }
        }
        if (isError) {
            const bool isVague =
                std::ranges::any_of(m_vagueErrors, [&](const auto& vague) { return line.contains(vague); });
            accuse(isVague ? found.vagueError : found.error, place, nullptr, linesAfter);
        }
    };
    QString verdict;
    const auto visit = [&](qint64 row, LogRow entry, std::string_view bytes) {
        if (!entry.is(LineKind::Output)) {
            verdict += entry.is(LineKind::Verdict) ? readLogText(bytes).text : QString();
            return true;
        }
        const std::string_view text = bytes.substr(outputStart(bytes));
        if (text.find_first_not_of(" \r\n") == std::string_view::npos) {
            return true;
        }
        for (Suspect* suspect : {&found.byRule, &found.warning, &found.error, &found.vagueError, &found.lastResort}) {
            if (suspect->linesWanted > 0) {
                --suspect->linesWanted;
                suspect->context << plainRow(bytes);
            }
        }
        recent.emplace_back(row, bytes);
        if (recent.size() > lastLines) {
            recent.pop_front();
        }
        if (found.byRule.row < 0 && found.warning.row >= 0 && linesRead - lastWarning >= warningReach) {
            found.warning = {};
        }
        LogPattern::Matcher& sieve =
            ++linesRead < closelyReadLines || endRow - row < closelyReadLines ? anyRule : anyError;
        // A shell's trace of a command is not what the command said.
        if (!text.starts_with("+ ") &&
            (text.find('\x1b') == std::string_view::npos ? sieve.find(text)
                                                         : sieve.find(plainRow(bytes).toStdString()))) {
            judge(plainRow(bytes));
        }
        // The earliest match wins: later errors are often only its consequences.
        return found.byRule.row < 0 || found.byRule.linesWanted > 0;
    };
    forEachRow(log, steps, firstRow, endRow, visit, stop);

    for (std::size_t place = recent.size() - std::min(recent.size(), endLines); place < recent.size(); ++place) {
        for (const Rule& rule : m_rules) {
            if (rule.onlyAtEnd && plainRow(recent[place].second).contains(rule.pattern)) {
                accuse(found.byRule, place, &rule, 0);
            }
        }
    }
    for (const auto& [row, bytes] : recent) {
        found.ending.row = row;
        found.ending.context << plainRow(bytes);
    }
    found.reason = reasonInVerdict(verdict);
    return found;
}

Diagnosis Diagnoser::explainRows(const QString& what, const QString& usualAdvice, const Job& job,
                                 const Evidence& found) const
{
    Suspect ending = found.ending;
    ending.line = found.reason;
    const auto byReason =
        std::ranges::find_if(m_rules, [&](const Rule& rule) { return found.reason.contains(rule.pattern); });
    ending.rule = byReason == m_rules.end() || found.reason.isEmpty() ? nullptr : &*byReason;
    const bool engineFailed = !found.reason.isEmpty() && !found.reason.startsWith("exit code");
    if (engineFailed || ending.rule) {
        ending.context << found.reason;
    }
    Suspect chosen = ending;
    if (found.warning.row >= 0 && (found.byRule.row < 0 || found.warning.row < found.byRule.row)) {
        chosen = found.warning;
    } else if (found.byRule.row >= 0) {
        chosen = found.byRule;
    } else if (!ending.rule && !engineFailed) {
        for (const Suspect* likelier : {&found.vagueError, &found.lastResort, &found.error}) {
            chosen = likelier->row >= 0 ? *likelier : chosen;
        }
    }
    chosen.context.removeAll(QString());
    for (QString& line : chosen.context) {
        line.truncate(400);
    }
    Diagnosis diagnosis{what + " failed.", usualAdvice, chosen.context.join('\n'), {}, -1, chosen.row};
    if (chosen.rule) {
        diagnosis.summary = tr("%1 failed: %2.").arg(what, chosen.rule->causeOf(chosen.line));
        diagnosis.advice = chosen.rule->advice;
        // A setting that can't go further is no fix.
        const QString& fix = chosen.rule->fix;
        const bool helps = (fix != fewerJobsFix || found.jobs > 1) && (fix != hostNetworkFix || !job.build.hostNetwork);
        diagnosis.fix = helps ? fix : QString();
        diagnosis.jobs = diagnosis.fix == fewerJobsFix ? std::min(found.jobs / 2, mostLimitedJobs) : 0;
    } else if (chosen.context.isEmpty()) {
        diagnosis.summary = tr("%1 failed without printing anything.").arg(what);
        diagnosis.advice = tr("Make its command print why it fails, or run it by hand in a container.");
    }
    if (!chosen.rule && found.reason.startsWith("exit code")) {
        diagnosis.advice.prepend(tr("It ended with %1. ").arg(found.reason));
    }
    return diagnosis;
}

std::optional<Diagnosis> Diagnoser::recognise(const QString& output) const
{
    for (const QString& line : output.split('\n')) {
        for (const Rule& rule : m_rules) {
            if (line.contains(rule.pattern)) {
                return Diagnosis{rule.causeOf(line), rule.advice, output};
            }
        }
    }
    return std::nullopt;
}

Error Diagnoser::explained(const Error& error) const
{
    const std::optional<Diagnosis> found = recognise(error.detail());
    return found ? Error(error.summary().chopped(1) + ": " + found->summary + '.', found->advice, error.detail())
                 : error;
}

bool Diagnoser::isWorthReporting(const QString& warning) const
{
    return std::ranges::none_of(m_ignoredWarnings, [&](const auto& pattern) { return warning.contains(pattern); });
}

LogPattern Diagnoser::errorPattern() const
{
    return LogPattern(anyOf(m_errorLines));
}

LogPattern Diagnoser::warningPattern() const
{
    return LogPattern(anyOf(m_warningLines));
}

} // namespace rockyard
