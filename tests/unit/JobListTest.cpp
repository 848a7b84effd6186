#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "core/jobs/Jobs.h"
#include "core/remote/LocalConnection.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

/// This computer is the host, with a home of its own.
class JobLists : public testing::Test {
protected:
    void SetUp() override
    {
        qputenv("HOME", home.path().toUtf8());
        folder =
            std::make_shared<LocalConnection>()->run({hostScript("jobs/folder") + "\nprintf %s \"$jobs\""}, {}).out;
    }
    void TearDown() override { qputenv("HOME", usualHome); }

    void write(const QString& id, const QString& name, const QString& text) const
    {
        ensureFolder(folder + '/' + id);
        writeFile(folder + '/' + id + '/' + name, text.toUtf8());
    }

    void addBuild(const QString& id, const QString& state) const
    {
        write(id, "job.json", Job{.id = id, .build = {.lock = {.recipe = "r" + id}, .image = "i" + id}}.toText());
        if (!state.isEmpty()) {
            write(id, "outcome", "state " + state + "\nfinishedAt 1800000000\n");
        }
    }

    QStringList list(JobDetail detail)
    {
        const JobListing listing = listJobs(services, {}, detail);
        EXPECT_TRUE(listing.problems.empty());
        QStringList lines;
        for (const Job& job : listing.jobs) {
            lines << QStringList{job.id,          job.host,     job.kind, stateName(job.state), job.build.lock.recipe,
                                 job.build.image, job.run.image}
                         .join(' ')
                         .simplified();
        }
        return lines;
    }

    const QByteArray usualHome = qgetenv("HOME");
    QTemporaryDir home;
    QString folder;
    Services services{Folders{home.path(), home.path(), home.path()}};
};

TEST_F(JobLists, ManyJobsAreAllListedAndABriefListSaysTheSame)
{
    for (int number = 1000; number < 1205; ++number) {
        addBuild(QString::number(number), number % 7 == 0 ? "cancelled" : "succeeded");
    }
    write("2000", "job.json", Job{.id = "2000", .kind = runKind, .run = {.image = "debian"}}.toText());
    const QStringList first = list(JobDetail::Brief);
    ASSERT_EQ(first.size(), 206);
    EXPECT_EQ(first.front(), "2000 local run interrupted debian");
    EXPECT_EQ(first.back(), "1000 local build succeeded r1000 i1000");
    EXPECT_EQ(list(JobDetail::Whole), first);
}

TEST_F(JobLists, ALaterListFindsNewJobsLateOutcomesAndLostFolders)
{
    addBuild("1", "succeeded");
    addBuild("2", {});
    EXPECT_EQ(list(JobDetail::Brief).value(0), "2 local build interrupted r2");
    addBuild("2", "succeeded");
    addBuild("0", "succeeded");
    services.database.saveJob({.id = "3", .host = localHostName});
    EXPECT_EQ(list(JobDetail::Brief), (QStringList{"3 local build interrupted", "2 local build succeeded r2 i2",
                                                   "1 local build succeeded r1 i1", "0 local build succeeded r0 i0"}));
}

} // namespace rockyard
