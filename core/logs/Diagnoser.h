#pragma once

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/logs/LogSearch.h"

namespace rockyard {

/// Explains a failed build, run or launch by the rules in the diagnoses folders. Where no rule matches, it guesses no
/// cause.
class Diagnoser {
public:
    enum class Place { Step, Check, Run };

    struct Rule {
        QRegularExpression pattern;
        QRegularExpression after; ///< For the line before.
        QString cause;
        QString advice;
        QString checkAdvice;
        QString runAdvice;
        QString fix;
        QString file; ///< Rules of one file are about one tool, or about any.
        bool anyTool = false;
        bool onlyAtEnd = false;
        bool lastResort = false;
        bool consequence = false;     ///< An error shortly before it is the likelier cause.
        bool onlyWhenRunning = false; ///< It is for launches and checks. A build step has no GPU, and needs none.
        bool explainsRuns = false;
        bool symptom = false; ///< It is what a failure of another process looks like.
        bool transient = false;
        bool isUsers = false;

        bool holdsIn(Place place) const;
        bool matches(const QString& line, const QString& lineBefore) const;
        QString causeOf(const QString& line) const;
        QString adviceOf(const QString& line, Place place) const;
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
    Diagnoser(QStringList::const_iterator firstFile, QStringList::const_iterator end);
    void addFile(const QString& path);

    struct Evidence;
    Evidence gather(const LogFile& log, Place place, qint64 firstRow, qint64 endRow, const std::stop_token& stop) const;
    bool isVague(const QString& error) const;
    Diagnosis explainRows(const QString& what, const QString& usualAdvice, const Job& job, const Evidence& found) const;

    std::vector<Rule> m_rules;
    QStringList m_errorLines;
    QStringList m_warningLines;
    std::vector<QRegularExpression> m_vagueErrors;
    std::vector<QRegularExpression> m_ignoredWarnings;
};

} // namespace rockyard
