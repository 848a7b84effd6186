#pragma once

#include "core/backends/Engine.h"
#include "core/builds/JobScript.h"
#include "core/logs/Diagnoser.h"
#include "core/logs/LogText.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

/// The log of a job with the stages a and b, which starts where its builder does.
struct SampleLog {
    SampleLog(Builder builder, const QByteArray& text) : job(jobOn(builder)), log(folder.filePath("log"), job)
    {
        log.append("==> [build] Building\n" + text);
    }

    static Job jobOn(Builder builder)
    {
        return {.steps = jobSteps({{"a", "FROM", "From"},
                                   {"a", "RUN", "Compiling a", "a", "key-a"},
                                   {"b", "FROM", "From"},
                                   {"b", "RUN", "Fetching b", "b", "key-b1"},
                                   {"b", "ENV", "Setting"},
                                   {"b", "RUN", "Compiling b", "b", "key-b2"}},
                                  "base"),
                .build = {.builder = builderName(builder)}};
    }

    int step(const QString& title) const
    {
        return static_cast<int>(std::ranges::find(job.steps, title, &BuildStep::title) - job.steps.begin());
    }

    QString textAt(qint64 row) const
    {
        LogRow entry;
        return row < 0 ? QString() : readLogText(log.readForShowing(row, entry)).text;
    }

    QTemporaryDir folder;
    Job job;
    LogFile log;
};

} // namespace rockyard
