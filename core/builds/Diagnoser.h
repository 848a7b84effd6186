#pragma once

#include "core/base/Files.h"
#include "core/model/Job.h"

#include <QRegularExpression>

namespace rockyard {

/// Explains a failed build by the rules in the diagnoses folders. Where no rule matches, it guesses no cause.
class Diagnoser {
public:
    explicit Diagnoser(const Folders& folders);

    /// `phase` is where the job stopped: pull, build, check or tag. `logEnd` is the last part of its log.
    Diagnosis explain(const Job& job, const QString& phase, const QByteArray& logEnd) const;
    bool isWorthReporting(const QString& warning) const;

private:
    struct Rule {
        QRegularExpression pattern;
        QString cause;
        QString advice;
        bool onlyAtEnd = false;
    };
    Diagnosis explainLines(const QString& what, const QStringList& lines, const QString& usualAdvice) const;

    std::vector<Rule> m_rules;
    std::vector<QRegularExpression> m_ignoredWarnings;
};

} // namespace rockyard
