#include "core/base/Scripts.h"
#include "core/base/Yaml.h"
#include "core/inventory/Registry.h"
#include "core/jobs/JobKind.h"
#include "core/jobs/JobStatus.h"
#include "core/logs/Diagnoser.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Resolver.h"
#include "core/remote/LocalConnection.h"
#include "core/store/SqlSession.h"
#include "tests/fuzz/Parsers.h"
#include "tests/gtest/Matchers.h"

#include <QDirIterator>

namespace rockyard {

/// Each folder of tests/stored holds what one release wrote. None of them may ever change.
class Stored : public testing::TestWithParam<const char*> {
protected:
    Stored()
    {
        lab::runProgram({"cp", "-r", QString(ROCKYARD_SOURCES "/tests/stored/%1/.").arg(GetParam()), home.path()});
    }

    QTemporaryDir home;
    const Folders folders{home.path(), home.path(), home.path()};
};

INSTANTIATE_TEST_SUITE_P(Releases, Stored, testing::Values("0.1"));

TEST_P(Stored, TheDatabaseOpensWhole)
{
    const Services services(folders);
    const Host host = services.database.host("gpu1").value_or(Host());
    EXPECT_EQ(std::tuple(host.port, host.user, host.tags, host.note, host.keepDays),
              std::tuple(22201, "dev", QStringList{"rack"}, "Ünder the stairs", 7));
    EXPECT_EQ(services.database.host("login").value_or(Host()).slurmDefaults.time, "4:00:00");
    EXPECT_EQ(services.database.profiles().at(0).request.options.mounts,
              (std::vector<Mount>{{"/usr/share", "/data", true}}));
    EXPECT_EQ(services.database.jobs().at(0).build.image, "rockyard/sample:dev");
    EXPECT_EQ(findRegistry(services).address, "registry.example.org/team");
}

TEST_P(Stored, TheRecipeItsOwnEntryAndItsLockStillMakeAPlan)
{
    const Catalog catalog = Catalog::load(folders);
    const Plan plan = makePlan(findRecipe("sample", folders, catalog).recipe, catalog, {{"gfx942"}});
    const Lock lock = Lock::fromText(readTextFile(home.filePath("lock.json")), "the lock");
    ASSERT_TRUE(plan.find("own-entry") && lock.find("own-entry"));
    EXPECT_EQ(lock.find("own-entry")->commit.size(), 40);
    EXPECT_FALSE(lock.packages.isEmpty());
}

TEST_P(Stored, TheJobsFolderReadsAsItsJob)
{
    const QString script = hostScript("jobs/status").replace("cd \"$jobs\"", "cd \"$1\" && shift");
    const Sections output(std::make_shared<LocalConnection>()->run({script, {home.filePath("jobs")}}, {}).out);
    const Job job = readJobStatus(output, output.namesAfter("job ").value(0), "gpu1");
    EXPECT_EQ(job.state, JobState::Succeeded);
    EXPECT_EQ(job.build.checks.at(0).state, "passed");
    EXPECT_GT(std::ranges::count(job.steps, StepState::Done, &BuildStep::state), 5);
}

TEST_P(Stored, TheJobsLogFallsIntoItsStepsAndItsFailedCheckIsFound)
{
    const QDir folder(QDir(home.filePath("jobs")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).at(0).filePath());
    Job job = Job::fromText(Job::fromText(readTextFile(folder.filePath("job.json"))).toText());
    job.build.checks.at(1).state = "failed";
    LogFile log(home.filePath("copy"), job);
    log.append(readTextFile(folder.filePath("log")).section("==> Check 2 passed", 0, 0).toUtf8() +
               "It is broken.\n==> Check 2 failed\n==> Build failed\n");
    const Diagnosis diagnosis = Diagnoser(folders).explainBuild(job, log, {});
    EXPECT_EQ(job.steps.at(diagnosis.step).stage, "check");
    EXPECT_EQ(diagnosis.excerpt, "It is broken.");
}

TEST(Records, ADiagnosisOfFormat1KeepsItsPlaceAndANewerJobIsRefused)
{
    const Job job =
        Job::fromText(R"({"format": 1, "state": "failed", "imageBytes": null, "failedStep": 3, "failedRow": 40,
        "diagnosis": {"summary": "No.", "fix": null, "jobs": null}, "slurm": {"id": "7", "request": {"cpus": null}}})");
    const Diagnosis diagnosis = job.diagnosis.value_or(Diagnosis());
    EXPECT_EQ(std::tuple(diagnosis.summary, diagnosis.step, diagnosis.row), std::tuple("No.", 3, 40));
    EXPECT_EQ(job.slurm.value_or(SlurmJob()).id, "7");
    for (const QString& text : {QString(R"({"format": 3})"), QString(R"({"format": 2, "steps": 1})"), QString("[1]"),
                                QString(100'000, '[')}) {
        EXPECT_TRUE(mentions(errorOf([&] { Job::fromText(text); }), {"newer Rockyard"}));
    }
    EXPECT_TRUE(mentions(errorOf([] { kindOf({.kind = "dance"}); }), {"Update"}));
}

TEST(Records, TheTextByWhoseHashAReleasedContainerIsFoundStaysTheSame)
{
    const LaunchOptions options{.mounts = {{"/a", "", true}}, .debug = false, .env = {{"A", "é\n"}}};
    EXPECT_EQ(
        options.toText(),
        R"({"debug":false,"env":{"A":"é\n"},"gpus":"all","hostIpc":false,"mounts":[{"readOnly":true,"source":"/a",)"
        R"("target":""}],"ports":null,"rdma":null,"sharedGigabytes":0,"slurm":{"account":null,"cpus":null,)"
        R"("memoryGigabytes":null,"partition":null,"runtime":null,"time":null},"workspace":null})");
    const LaunchProfile profile{"mine", {"gpu1", "image", {}, "box", options}, {"B"}};
    EXPECT_TRUE(LaunchProfile::fromText(profile.toText()) == profile);
    EXPECT_EQ(LaunchProfile::fromText(R"({"image": "a", "options": {"sharedGigabytes": "8"}})").request.image, "");
    EXPECT_FALSE(SlurmRequest::fromText(R"({"partition": "gpu", "cpus": "8"})") || SlurmRequest::fromText("gpu"));
}

TEST(DamagedDatabase, IsSetAsideWholeAndANewOneTakesItsPlace)
{
    // At its start, which shows at once, and in a table, which shows when that is read.
    for (const int offset : {0, 4096}) {
        const QTemporaryDir home;
        QFile file(Database(home.path()).path());
        ASSERT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && file.seek(offset));
        file.write(QByteArray(4096, 'x'));
        ASSERT_TRUE(file.reset());
        const QByteArray damaged = file.readAll();
        if (offset > 0) {
            EXPECT_TRUE(
                mentions(errorOf([&] { Database(home.path()).hosts(); }), {"is damaged", "Start Rockyard again"}));
        }
        const Database fresh(home.path());
        EXPECT_EQ(fresh.hosts().size(), 1);
        QFile aside(QDir(home.path()).entryInfoList({"*.damaged-*[0-9]"}).at(0).filePath());
        EXPECT_TRUE(mentions(fresh.damageNotice().value_or(Error({}, {})).summary(), {aside.fileName()}));
        ASSERT_TRUE(aside.open(QIODevice::ReadOnly));
        EXPECT_EQ(aside.readAll(), damaged);
        EXPECT_FALSE(Database(home.path()).damageNotice());
    }
}

TEST(DamagedDatabase, HostsAndProfilesSurviveDamageAmongTheJobsAndAnEmptyFile)
{
    for (const bool emptied : {false, true}) {
        const QTemporaryDir home;
        const Host host{.name = "gpu1",
                        .address = "a",
                        .port = 22,
                        .tags = {"rack"},
                        .reservedUntil = QDateTime::fromSecsSinceEpoch(2'000'000'000).toUTC(),
                        .keepDays = 0};
        const Database first(home.path());
        first.changeHosts([&](HostTable& table) { table.insert(host); });
        first.saveProfile({"mine", {"gpu1", "image"}});
        first.saveJob({.id = "1", .host = "gpu1"});
        QFile file(first.path());
        const int page = SqlSession(first.path()).number("SELECT rootpage FROM sqlite_master WHERE name = 'jobs'");
        ASSERT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        if (emptied) {
            file.resize(0);
        } else {
            file.seek((page - 1) * 4096LL);
            file.write(QByteArray(4096, 'x'));
            EXPECT_TRUE(mentions(errorOf([&] { first.jobs(); }), {"is damaged"}));
        }
        const Database second(home.path());
        EXPECT_TRUE(second.host("gpu1") == host);
        EXPECT_EQ(second.profiles().at(0).request.image, "image");
        EXPECT_TRUE(mentions(second.damageNotice().value_or(Error({}, {})).advice(), {"were restored"}));
    }
}

TEST(Fuzzing, AStrayCommaIsAnErrorAndNoEndlessRowOfDocuments)
{
    for (const char* text : {",", "a: 1\n---\n,", "\"a\" ,", "{a: 1},"}) {
        EXPECT_TRUE(mentions(errorOf([&] { YamlValue::parse(text, "file"); }), {"not valid YAML"})) << text;
    }
}

TEST(Fuzzing, WhatItStartsFromAndWhatItHasFoundDoesNoHarm)
{
    for (const auto& [name, parser] : fuzzedParsers().asKeyValueRange()) {
        int count = 0;
        for (QDirIterator files(ROCKYARD_SOURCES "/tests/fuzz/inputs/" + name, QDir::Files); files.hasNext(); ++count) {
            QFile file(files.next());
            ASSERT_TRUE(file.open(QIODevice::ReadOnly));
            EXPECT_NO_THROW(parseOrRefuse(parser, file.readAll())) << file.fileName().toStdString();
        }
        EXPECT_GT(count, 0) << name.toStdString();
    }
}

} // namespace rockyard
