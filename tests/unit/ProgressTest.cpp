#include "core/builds/Progress.h"

#include "core/builds/BuildCache.h"
#include "core/builds/Comparison.h"
#include "core/builds/Preflight.h"
#include "tests/unit/Logs.h"
#include "tests/unit/Recipes.h"

namespace rockyard {
namespace {

/// Each event is a second and a line.
Job afterEvents(Builder builder, const std::vector<std::pair<double, std::string>>& events, double now = 0)
{
    Job job = SampleLog::jobOn(builder);
    job.id = QString::number(now);
    StepReader reader(job);
    reader.read("==> [build] Building");
    for (const auto& [time, line] : events) {
        reader.read(line, time);
    }
    job.steps = reader.steps(now);
    return job;
}

QString listing(const Job& job)
{
    QStringList steps;
    for (const BuildStep& step : job.steps) {
        if (step.isWorthListing() && step.state != StepState::Pending) {
            steps << QString("%1 %2 %3").arg(step.title, stateName(step.state)).arg(step.seconds);
        }
    }
    return steps.join(", ");
}

Job finishedOn(Builder builder)
{
    Job job = SampleLog::jobOn(builder);
    job.state = JobState::Succeeded;
    const QMap<QString, double> seconds{
        {"Compiling a", 600}, {"Fetching b", 20}, {"Compiling b", 100}, {"Checking the image", 5}};
    for (BuildStep& step : job.steps) {
        step.state = seconds.contains(step.title) ? StepState::Done : StepState::Pending;
        step.seconds = seconds[step.title];
    }
    return job;
}

} // namespace

TEST(Steps, ThatBuildKitCancelsOrPassesOverInASuccessfulBuildWereReused)
{
    const Job job = afterEvents(
        Builder::BuildKit, {{1, "#5 [a 2/2] RUN make"}, {2, "#5 CANCELED"}, {3, "==> [check] Checking the image"}});
    EXPECT_TRUE(mentions(listing(job), {"Compiling a cached 0", "Compiling b cached 0"}));
}

TEST(Steps, KeepTheirPlacesWhenTheBaseIsANamedContext)
{
    const Job job = afterEvents(Builder::BuildKit, {{1, "#3 [context base] load metadata for rockyard/unseen:1"},
                                                    {1, "#5 [b 1/3] RUN fetch"},
                                                    {18, "#5 DONE 17.0s"},
                                                    {18, "#6 [b 2/3] RUN make"},
                                                    {20, "#6 ERROR: exit code: 2"}});
    EXPECT_TRUE(mentions(listing(job), {"Fetching b done 17, Compiling b failed 2"}));
}

TEST(Forecast, AStageThatTheCacheHasLostIsCompiledOnlyIfSomethingNeedsIt)
{
    const CacheMarks marks{{{"tool", "t"}, {"a", "a"}}, {{"tool", "a"}, {"a", {}, "a-into-image"}}};
    const auto compiledWith = [&marks](const QStringList& kept) {
        Forecast forecast{.cached = {"tool", "a"}};
        forecast.confirm(marks, kept);
        return forecast.compiled.join(' ');
    };
    EXPECT_EQ(compiledWith({"a-into-image"}), "");
    EXPECT_EQ(compiledWith({"a"}), "");
    EXPECT_EQ(compiledWith({"t"}), "a");
    EXPECT_EQ(compiledWith({}), "a tool");
}

TEST(Forecast, ADiskTooFullForBuildKitToKeepItsCacheIsPointedOut)
{
    const BuildCache cache = readBuildCache(Sections(R"(@@ rules
GC Policy rule#0:
 Filters:        type==source.local,type==exec.cachemount,type==source.git.checkout
 Keep Duration:  48h0m0s
 Max Used Space: 3.5GiB
GC Policy rule#3:
 All:            true
 Reserved Space: 24GiB
 Min Free Space: 48GiB)"));
    EXPECT_EQ(cache.mountBytes, 7LL << 29);
    EXPECT_TRUE(cache.warnings({.engine = EngineFacts{.freeBytes = 50LL << 30}}).isEmpty());
    EXPECT_TRUE(
        mentions(cache.warnings({.engine = EngineFacts{.freeBytes = 40LL << 30}}).join(' '), {"48 GB", "only 24 GB"}));
}

TEST(Steps, AreReadFromEachBuildersLinesAndNotFromLookalikes)
{
    EXPECT_EQ(listing(afterEvents(Builder::BuildKit,
                                  {{1, "#7 [b 2/3] RUN git"},
                                   {1, "#7 CACHED"},
                                   {2, "#5 [a 2/2] RUN make"},
                                   {3, "#8 [b 3/3] RUN make"},
                                   {4, "#5 3.0 #8 DONE 1.0s"},
                                   {5, "#5 [a 2/2] RUN make"},
                                   {9, "#8 DONE 5.5s"}},
                                  12)),
              "Compiling a running 11, Fetching b cached 0, Compiling b done 5.5");
    EXPECT_EQ(listing(afterEvents(Builder::DockerLegacy, {{1, "Step 2/6 : RUN make"},
                                                          {2, "Step 4/9 : RUN of a nested build"},
                                                          {2, "==> [fetch] Fetching zlib"},
                                                          {4, "\x1b[0mStep 4/6 : RUN git"},
                                                          {4, " ---> Using cache"},
                                                          {5, "Step 6/6 : RUN make"},
                                                          {8, "==> [cancelled] Build cancelled"}})),
              "Compiling a done 3, Fetching b cached 0, Compiling b stopped 3");
}

TEST(TimeLeft, ComesFromEarlierBuildsTheCacheAndWhatRunsSideBySide)
{
    const auto left = [](Builder builder, const Job& job, const QString& changedKey) {
        Job earlier = finishedOn(builder);
        for (BuildStep& step : earlier.steps) {
            step.key += changedKey.contains(step.key) ? "-old" : "";
        }
        Job now = job;
        for (BuildStep& step : now.steps) {
            step.after = step.stage == "b" && step.keyword == "FROM" ? "foundation" : "";
        }
        return progressOf(now, {earlier}).secondsLeft.value_or(-1);
    };
    const Job compiling = afterEvents(Builder::BuildKit, {{0, "#5 [a 2/2] RUN make"}}, 100);
    EXPECT_EQ(left(Builder::BuildKit, compiling, "key-a key-b1"), 500 + 5);
    const Job inTurn = afterEvents(Builder::Podman, {{0, "[1/2] STEP 2/2: RUN make"}}, 100);
    EXPECT_EQ(left(Builder::Podman, inTurn, "key-a key-b1"), 500 + 20 + 100 + 5);
    EXPECT_EQ(left(Builder::Podman, inTurn, "key-a"), 500 + 5);
    EXPECT_EQ(left(Builder::Podman, afterEvents(Builder::Podman, {{0, "[1/2] STEP 2/2: RUN make"}}, 2000), "key-a"),
              -1);
    EXPECT_EQ(progressOf(inTurn, {}).describe(), "Step 1 of 4");
    EXPECT_EQ((Progress{1, 4, 3725}.describe()), "Step 2 of 4, about 1 h 2 min left");
}

TEST(Comparison, ShowsVersionsCommitsSizeAndTimeAndOnlyThePackagesThatDiffer)
{
    Job first = finishedOn(Builder::BuildKit);
    first.build.components = {{"a", "main", QString(40, '1')}};
    first.build.lock.packages = {{"pip:same", "1"}, {"pip:rich", "13"}};
    first.build.stageKeys = {{"a", "key-a"}, {"b", "key-b2"}};
    first.build.imageBytes = 3 << 20;
    Job second = first;
    second.build.components = {{"a", "main", QString(40, '2')}, {"b", "v2"}};
    second.build.lock.packages["pip:rich"] = "14";
    second.build.imageBytes = 4 << 20;
    QStringList differences;
    for (const Difference& row : compareJobs(first, second)) {
        differences << (row.differs() ? QString("%1: %2|%3").arg(row.what, row.first, row.second) : row.what);
    }
    EXPECT_EQ(differences.join(", "), "State, Time, Image size: 3.0 MB|4.0 MB, a version, a commit: "
                                      "111111111111|222222222222, a compile time, "
                                      "b version: |v2, b compile time: |1 min 40 s, pip:rich: 13|14");
}

TEST_F(Recipes, AFullDiskRefusesABuildAndScarceDiskOrMemoryIsPointedOut)
{
    const Plan planned = plan("components: {tool: {kind: script, options: {build: make}, env: {MAX_JOBS: '8'}}}");
    const Forecast forecast{.compiled = {"tool"}};
    HostFacts host{
        .hostName = "gpu", .freeMemoryBytes = qint64{64} << 30, .engine = EngineFacts{.freeBytes = qint64{64} << 30}};
    EXPECT_EQ(diskCautions(planned, forecast, host) + memoryCautions(planned, forecast, host), QStringList());
    host.freeMemoryBytes = qint64{3} << 30;
    EXPECT_TRUE(
        mentions(memoryCautions(planned, forecast, host).join(' '), {"tool with 8 jobs", "16 GB", "3.0 GB free"}));
    host.engine = EngineFacts{.freeBytes = 1 << 30};
    EXPECT_TRUE(mentions(diskCautions(planned, forecast, host).join(' '), {"1.0 GB free"}));
    host.engine = EngineFacts{.freeBytes = 1 << 20};
    EXPECT_THROW(diskCautions(planned, forecast, host), DiskFull);
    host.engine = EngineFacts{.freeBytes = qint64{64} << 30, .freeInodes = 12};
    EXPECT_TRUE(mentions(errorOf([&] { diskCautions(planned, forecast, host); }), {"only 12 more files"}));
}

} // namespace rockyard
