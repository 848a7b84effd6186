#pragma once

#include "core/base/Files.h"
#include "core/logs/LogSearch.h"

namespace rockyard {

/// Explains a failed build, run or launch by the rules in the diagnoses folders. Where no rule matches, it guesses no
/// cause.
class Diagnoser {
public:
    struct Rule {
        QRegularExpression pattern;
        QString cause;
        QString advice;
        QString fix;
        bool onlyAtEnd = false;
        bool lastResort = false;
        bool onlyWhenRunning = false; ///< It is for launches and checks. A build step has no GPU, and needs none.
        bool symptom = false;         ///< It is what a failure of another process looks like.
        bool isUsers = false;

        QString causeOf(const QString& line) const;
    };

    explicit Diagnoser(const Folders& folders);

    /// `log` is the whole of it.
    Diagnosis explainBuild(const Job& job, const LogFile& log, const std::stop_token& stop) const;
    Diagnosis explainRun(const Job& job, const LogFile& log, const std::stop_token& stop) const;
    /// For what a tool printed outside a job. Nothing unless a rule matches. The summary is only the cause.
    std::optional<Diagnosis> recognise(const QString& output) const;
    /// With the cause and the advice of a rule that matches its detail, if one does.
    Error explained(const Error& error) const;
    bool isWorthReporting(const QString& warning) const;

    const std::vector<Rule>& rules() const { return m_rules; }
    /// Lines that report an error or a warning, and don't just mention one.
    LogPattern errorPattern() const;
    LogPattern warningPattern() const;

private:
    struct Suspect;
    struct Evidence;
    Evidence gather(const LogFile& log, const StepSet& steps, qint64 firstRow, qint64 endRow,
                    const std::stop_token& stop) const;
    Diagnosis explainRows(const QString& what, const QString& usualAdvice, const Job& job, const Evidence& found) const;

    std::vector<Rule> m_rules;
    QStringList m_errorLines;
    QStringList m_warningLines;
    std::vector<QRegularExpression> m_vagueErrors;
    std::vector<QRegularExpression> m_ignoredWarnings;
};

} // namespace rockyard
