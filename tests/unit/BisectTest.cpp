#include "core/bisect/Choice.h"
#include "core/bisect/Varying.h"
#include "tests/gtest/Matchers.h"
#include "tests/support/Repository.h"

#include <QRandomGenerator>

namespace rockyard {
namespace {

Bisection bisectBy(const History& history, const std::function<Verdict(const QString&)>& test)
{
    Bisection search{.history = history,
                     .tried = {{history.later.id, Verdict::Bad}, {history.earlier.id, Verdict::Good}}};
    for (;;) {
        const BisectChoice choice = chooseNextVersion(history, search.tried, {});
        search.suspects = choice.suspects;
        if (choice.next.isEmpty()) {
            return search;
        }
        search.tried.push_back({choice.next, test(choice.next)});
    }
}

History numbersUpTo(int last)
{
    QStringList versions;
    for (int number = 0; number <= last; ++number) {
        versions << QString::number(number);
    }
    return History::ofList("0", versions.back(), versions, naturallyBefore);
}

History historyIn(const lab::Repository& repository, const QString& good, const QString& bad)
{
    const QTemporaryDir home;
    Services services({home.path(), home.path(), home.path()});
    const PlannedComponent component{.name = "mine", .entry = {.build = {"make"}}, .source = repository.folder()};
    return askHistory(services, {}, {}, component, good, bad, {});
}

QStringList idsOf(const History& history)
{
    QStringList ids;
    std::ranges::transform(history.added, std::front_inserter(ids), &Revision::id);
    return ids;
}

} // namespace

TEST(Bisect, SixtyFourVersionsTakeEightBuilds)
{
    for (const int culprit : {1, 33, 64}) {
        const Bisection search = bisectBy(numbersUpTo(64), [culprit](const QString& version) {
            return version.toInt() >= culprit ? Verdict::Bad : Verdict::Good;
        });
        EXPECT_EQ(search.suspects, QStringList{QString::number(culprit)});
        EXPECT_EQ(search.lastGood(), QString::number(culprit - 1));
        EXPECT_LE(search.tried.size(), 8);
    }
    Bisection fresh{.history = numbersUpTo(64)};
    fresh.suspects = chooseNextVersion(fresh.history, {}, {}).suspects;
    EXPECT_EQ(fresh.buildsLeft(), 8);
}

TEST(Bisect, SkippedVersionsNextToTheFirstBadOneLeaveARangeAndOthersDoNot)
{
    const auto skipping = [](const QList<int>& skipped) {
        return bisectBy(numbersUpTo(16), [&skipped](const QString& version) {
            const Verdict truth = version.toInt() >= 10 ? Verdict::Bad : Verdict::Good;
            return skipped.contains(version.toInt()) ? Verdict::Skip : truth;
        });
    };
    EXPECT_EQ(skipping({8, 12}).suspects, QStringList{"10"});
    const Bisection range = skipping({9, 10});
    EXPECT_EQ(range.suspects, (QStringList{"11", "10", "9"}));
    EXPECT_EQ(range.firstBad() + ' ' + range.lastGood(), "11 8");
}

TEST(Bisect, InHistoriesWithMergesItFindsTheCommitThatGitsAncestryBlames)
{
    QRandomGenerator random(64);
    const lab::Repository repository;
    QString script = "commit root; git branch a; git branch b\n";
    const QStringList branches{"main", "a", "b"};
    for (int number = 0; number < 40; ++number) {
        script += QString("git checkout -q %1; commit c%2\n").arg(branches[random.bounded(3)]).arg(number);
        script += random.bounded(3) == 0 ? "git merge -q --no-edit " + branches[random.bounded(3)] + '\n' : QString();
        script += number == 10 ? "git checkout -q -b release main; commit backport\n" : "";
    }
    repository.run(script + "git checkout -q main; git merge -q --no-edit a; git merge -q --no-edit b");
    // The good end is on a branch of its own.
    const History history = historyIn(repository, "release", "main");
    EXPECT_EQ(history.dropped, 1);
    for (int round = 0; round < 3; ++round) {
        const QString culprit = history.added[random.bounded(static_cast<int>(history.added.size()))].id;
        const QString bad = culprit + repository.run("git rev-list --ancestry-path " + culprit + "..main");
        const Bisection search = bisectBy(
            history, [&bad](const QString& commit) { return bad.contains(commit) ? Verdict::Bad : Verdict::Good; });
        EXPECT_EQ(search.suspects, QStringList{culprit});
        EXPECT_EQ(search.tried[2].version, repository.run("git merge-base release main"));
    }
    EXPECT_TRUE(bisectBy(history, [](const QString&) { return Verdict::Bad; }).suspects.isEmpty());
    EXPECT_TRUE(historyIn(repository, "main", "a").added.empty());
    EXPECT_TRUE(mentions(errorOf([&] { historyIn(repository, "gone", "main"); }), {"no branch, tag or commit 'gone'"}));
}

TEST(Bisect, TagsOfOneSeriesGoByTheirDatesOrElseTheirNumbers)
{
    EXPECT_EQ(idsOf(historyOfTags("nightly_main_20261030", "nightly_main_20261201",
                                  {"nightly_main_20261102", "nightly_aiter_20261101", "nightly_main_20261031", "latest",
                                   "nightly_main_20261202", "nightly_main_20261029", "nightly_main_20261101_base"})),
              (QStringList{"nightly_main_20261031", "nightly_main_20261102", "nightly_main_20261201"}));
    EXPECT_EQ(idsOf(historyOfTags("v0.5.9-rocm700-mi30x-2026-11-01", "v0.5.10-rocm700-mi30x-2026-12-01",
                                  {"v0.5.10-rocm700-mi30x-2026-11-20", "v0.5.9-rocm700-mi35x-2026-11-05",
                                   "v0.5.9-rocm700-mi30x-2026-11-09", "v0.5.9-rocm720-mi30x-2026-11-10"})),
              (QStringList{"v0.5.9-rocm700-mi30x-2026-11-09", "v0.5.10-rocm700-mi30x-2026-11-20",
                           "v0.5.10-rocm700-mi30x-2026-12-01"}));
    EXPECT_TRUE(mentions(errorOf([] { historyOfTags("nightly-fe12ab9", "nightly-00aa11b", {}); }), {"no date"}));
    EXPECT_EQ(idsOf(historyOfTags("fe12ab9-20261101", "00aa11b-20261103", {"abcdef1-20261102"})),
              (QStringList{"abcdef1-20261102", "00aa11b-20261103"}));
    EXPECT_EQ(idsOf(historyOfTags("7.2-complete", "10.1-complete",
                                  {"10.0-complete", "7.14", "7.14-complete", "7.2.4-complete"})),
              (QStringList{"7.2.4-complete", "7.14-complete", "10.0-complete", "10.1-complete"}));
}

TEST(Bisect, WhatDiffersBetweenTwoBuildsIsProposedFirst)
{
    const Job good{.build = {.lock = {.base = "b:nightly",
                                      .components = {{"rocm", "latest", {}, {}, "7a1"},
                                                     {"a", "main", "u", "1"},
                                                     {"z", "main", "u", "2"}},
                                      .baseId = "x"}}};
    Job bad = good;
    bad.build.lock.components[0].release = "7a2";
    bad.build.lock.components[2].commit = "3";
    bad.build.lock.baseId = "y";
    bad.diagnosis = Diagnosis{.component = "z"};
    QStringList proposed;
    for (const BisectProposal& each : proposeBisections(good, bad)) {
        proposed << each.varied + ' ' + each.good + ".." + each.bad;
    }
    EXPECT_EQ(proposed, (QStringList{"z 2..3", "rocm 7a1..7a2", "base ..", "a ..1"}));
}

} // namespace rockyard
