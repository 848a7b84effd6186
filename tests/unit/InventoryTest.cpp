#include "core/inventory/Inventory.h"

#include "core/base/Task.h"
#include "core/store/SqlSession.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

class Inventory : public testing::Test {
protected:
    QTemporaryDir home;
    Services services{{home.path(), home.path(), home.path()}};
};

TEST_F(Inventory, ReadsDestinations)
{
    const std::vector<std::pair<QString, Host>> cases{
        {"gpu_1", {.address = "gpu_1"}},
        {"me@10.0.0.5:2222", {.address = "10.0.0.5", .port = 2222, .user = "me"}},
        {"me@corp.example@gpu", {.address = "gpu", .user = "me@corp.example"}},
        {"fe80::1", {.address = "fe80::1"}},
        {"me@[::1]:22", {.address = "::1", .port = 22, .user = "me"}},
    };
    for (const auto& [text, host] : cases) {
        EXPECT_TRUE(parseDestination(text) == host) << text.toStdString();
        EXPECT_EQ(formatDestination(host), text);
    }
    EXPECT_TRUE(mentions(errorOf([] { parseDestination("gpu:ssh"); }), {"'ssh' is not a port"}));
    EXPECT_EQ(nameForAddress("gpu01.example.org"), "gpu01");
    EXPECT_EQ(nameForAddress("10.0.0.5"), "10.0.0.5");
}

TEST_F(Inventory, ReadsDatesThatHaveOneMeaning)
{
    for (const char* text :
         {"2027-1-31", "31.01.2027 23:59", "1/31/2027", "31/01/2027", "31 Jan 2027", "2027-01-31T23:59:00"}) {
        EXPECT_EQ(formatReservationEnd(parseReservationEnd(text)), "2027-01-31 23:59") << text;
    }
    EXPECT_EQ(parseReservationEnd("2027-01-31 9:30Z").toSecsSinceEpoch(), 1'801'387'800);
    for (const char* text : {"01/02/2027", "2027-02-30", "46460", "1/31/2027 6:00 PM", "soon"}) {
        EXPECT_TRUE(mentions(errorOf([text] { parseReservationEnd(text); }), {"year first"})) << text;
    }
}

TEST_F(Inventory, StartsWithLocalAndKeepsWhatIsAdded)
{
    addHost(services, {"a", "gpu", 22, "me", {}, "podman", {"it's a tag", " b; B ", "b", ""}});
    const std::vector<Host> hosts = Database(home.path()).hosts();
    ASSERT_EQ(hosts.size(), 2);
    EXPECT_TRUE(hosts[0].isLocal());
    EXPECT_TRUE(hosts[1] == (Host{"a", "gpu", 22, "me", {}, "podman", {"it's a tag", "b"}}));
}

TEST_F(Inventory, RefusesWhatCouldNotWork)
{
    const auto refusal = [this](const Host& host) { return errorOf([&] { addHost(services, host); }); };
    writeFile(home.filePath("key.pub"), QByteArray("ssh-ed25519 AAAA"));
    writeFile(home.filePath("key.ppk"), QByteArray("PuTTY-User-Key-File-3: ssh-ed25519"));
    EXPECT_TRUE(mentions(refusal({"Local", "gpu"}), {"already a host"}));
    EXPECT_TRUE(mentions(refusal({"a b", "gpu"}), {"not a valid host name"}));
    EXPECT_TRUE(mentions(refusal({"a", "-oProxyCommand=x"}), {"not a valid address"}));
    EXPECT_TRUE(mentions(refusal({"a", "gpu", 0, "$(id)"}), {"not a valid user name"}));
    EXPECT_TRUE(mentions(refusal({"a", "gpu", 0, {}, home.filePath("none")}), {"Can't read"}));
    EXPECT_TRUE(mentions(refusal({"a", "gpu", 0, {}, home.filePath("key.pub")}), {"without .pub"}));
    EXPECT_TRUE(mentions(refusal({"a", "gpu", 0, {}, home.filePath("key.ppk")}), {"puttygen"}));
    EXPECT_TRUE(mentions(errorOf([this] { removeHosts(services, {"local"}); }), {"can't be removed"}));
    EXPECT_EQ(services.database.hosts().size(), 1);
}

TEST_F(Inventory, AnEditKeepsWhatAnotherProgramChangedMeanwhile)
{
    const Host opened = addHost(services, {"gpu10", "gpu"});
    addHost(services, {"gpu9", "gpu"});
    tagHosts(services, {"gpu10"}, {"theirs"}, {});
    Host edited = opened;
    edited.note = "mine";
    EXPECT_TRUE(updateHost(services, opened, edited) ==
                (Host{.name = "gpu10", .address = "gpu", .tags = {"theirs"}, .note = "mine"}));
    edited.name = "GPU9";
    EXPECT_TRUE(mentions(errorOf([&] { updateHost(services, opened, edited); }), {"already a host"}));
    EXPECT_EQ(services.database.hosts().back().name, "gpu10");
}

TEST_F(Inventory, ATagThatIsRetypedInAnotherSpellingStays)
{
    addHost(services, {.name = "gpu1", .address = "gpu", .tags = {"Rack", "a", "b", "old"}});
    tagHosts(services, {"gpu1"}, {"rack, a; b"}, {"Rack", "a", "b", "old"});
    QStringList tags = storedHost(services, "gpu1").tags;
    tags.sort();
    EXPECT_EQ(tags, (QStringList{"a", "b", "rack"}));
}

TEST_F(Inventory, RenamingAndUndoingARemovalKeepTheHostsJobs)
{
    const Host first = addHost(
        services, {.name = "a", .address = "gpu", .sudo = true, .reservedUntil = parseReservationEnd("2030-1-31")});
    services.database.saveJob({.id = "1", .host = "a"});
    Host renamed = first;
    renamed.name = "b";
    updateHost(services, first, renamed);
    const RemovedHosts removed = removeHosts(services, {"b"});
    EXPECT_TRUE(services.database.jobs().empty());
    restoreHosts(services, removed);
    EXPECT_TRUE(storedHost(services, "b") == renamed);
    EXPECT_EQ(services.database.jobs().at(0).host, "b");
    EXPECT_TRUE(mentions(errorOf([&] { restoreHosts(services, removed); }), {"Another host"}));
}

TEST_F(Inventory, ADatabaseOfTheFirstVersionOpensWhole)
{
    ensureFolder(home.filePath("old"));
    {
        SqlSession sql(home.filePath("old/rockyard.db"));
        for (const char* statement : {"CREATE TABLE hosts (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT, port "
                                      "INTEGER, user TEXT, key_file TEXT, engine TEXT, tags TEXT)",
                                      "CREATE TABLE jobs (id TEXT PRIMARY KEY, host TEXT NOT NULL, running INTEGER NOT "
                                      "NULL, record TEXT NOT NULL)",
                                      R"(INSERT INTO hosts VALUES ('a', 'gpu', 22, 'me', '/key', 'podman', '["x"]'))",
                                      "PRAGMA user_version = 1"}) {
            sql.run(statement);
        }
    }
    EXPECT_TRUE(Database(home.filePath("old")).host("a") == (Host{"a", "gpu", 22, "me", "/key", "podman", {"x"}}));
}

TEST_F(Inventory, ManyWritersCanCreateAndFillOneDatabase)
{
    runConcurrently(16, [this](std::size_t number) {
        Database(home.filePath("new")).changeHosts([number](HostTable& table) {
            table.insert({QString::number(number), "gpu"});
        });
    });
    EXPECT_EQ(Database(home.filePath("new")).hosts().size(), 17);
}

TEST_F(Inventory, ADatabaseFromANewerReleaseIsRefusedUntouched)
{
    constexpr int userVersionLowByte = 63;
    QFile file(home.filePath("rockyard.db"));
    ASSERT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    QByteArray bytes = file.readAll();
    ASSERT_EQ(bytes.at(userVersionLowByte), 5);
    bytes[userVersionLowByte] = 99;
    ASSERT_TRUE(file.reset() && file.write(bytes) == bytes.size() && file.reset());
    EXPECT_TRUE(mentions(errorOf([this] { Database(home.path()).hosts(); }), {"newer Rockyard"}));
    EXPECT_EQ(file.readAll(), bytes);
}

TEST_F(Inventory, AFinishedJobIsNotSetBackByASlowReader)
{
    Job job{.id = "1", .host = "local", .state = JobState::Failed, .diagnosis = Diagnosis{"a", "b", "c"}};
    services.database.saveJob(job);
    const QString finished = job.toText();
    job.state = JobState::Running;
    services.database.saveJob(job);
    EXPECT_EQ(services.database.jobs().at(0).toText(), finished);
}

} // namespace rockyard
