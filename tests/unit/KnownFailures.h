#pragma once

#include "core/base/Yaml.h"
#include "tests/unit/Logs.h"

namespace rockyard {

/// A file of tests/diagnoses. The build copies those beside the program, since the lab sees only its folder.
inline YamlValue diagnosisCases(const QString& name)
{
    return YamlValue::load(QCoreApplication::applicationDirPath() + "/diagnoses/" + name);
}

struct ExplainedOutput {
    Diagnosis diagnosis;
    QString line; ///< The one that the excerpt is about.

    bool isBy(const Diagnoser::Rule& rule) const
    {
        return line.contains(rule.pattern) && diagnosis.summary.endsWith(": " + rule.causeOf(line) + '.');
    }

    std::string text() const
    {
        return QString("summary: %1\nadvice: %2\nexcerpt:\n%3")
            .arg(diagnosis.summary, diagnosis.advice, diagnosis.excerpt)
            .toStdString();
    }
};

/// `when` is "run" for a run's output. Any other is that of a build's step.
inline ExplainedOutput explainOutput(const Diagnoser& diagnoser, const QString& when, const QByteArray& output)
{
    const QByteArray text = output.endsWith('\n') ? output : output + '\n';
    if (when == "run") {
        const QTemporaryDir folder;
        const Job job{.kind = runKind, .run = {.exitStatus = 1}};
        LogFile log(folder.filePath("log"), job);
        log.append(text);
        const Diagnosis diagnosis = diagnoser.explainRun(job, log, {});
        LogRow entry;
        return {diagnosis, diagnosis.row < 0 ? QString() : readLogText(log.readForShowing(diagnosis.row, entry)).text};
    }
    const SampleLog sample(Builder::DockerLegacy, "Step 2/6 : RUN make\n" + text);
    const Diagnosis diagnosis = diagnoser.explainBuild(sample.job, sample.log, {});
    return {diagnosis, sample.textAt(diagnosis.row)};
}

} // namespace rockyard
