#include "core/hosts/Inventory.h"

#include "core/base/Task.h"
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

TEST_F(Inventory, StartsWithLocalAndKeepsWhatIsAdded)
{
    addHost(services, {"a", "gpu", 22, "me", {}, "podman", {"it's; a tag", " b ", "b", ""}});
    const std::vector<Host> hosts = Database(home.path()).hosts();
    ASSERT_EQ(hosts.size(), 2);
    EXPECT_TRUE(hosts[0].isLocal());
    EXPECT_TRUE(hosts[1] == (Host{"a", "gpu", 22, "me", {}, "podman", {"it's; a tag", "b"}}));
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
    EXPECT_TRUE(mentions(errorOf([this] { removeHost(services, "local"); }), {"can't be removed"}));
    EXPECT_EQ(services.database.hosts().size(), 1);
}

TEST_F(Inventory, ManyWritersCanCreateAndFillOneDatabase)
{
    std::vector<int> numbers(16);
    std::iota(numbers.begin(), numbers.end(), 0);
    mapConcurrently(numbers, [this](int number) {
        return Database(home.filePath("new")).insertHost({QString::number(number), "gpu"});
    });
    EXPECT_EQ(Database(home.filePath("new")).hosts().size(), 17);
}

TEST_F(Inventory, ADatabaseFromANewerReleaseIsRefusedUntouched)
{
    constexpr int userVersionLowByte = 63;
    QFile file(home.filePath("rockyard.db"));
    ASSERT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
    QByteArray bytes = file.readAll();
    ASSERT_EQ(bytes.at(userVersionLowByte), 1);
    bytes[userVersionLowByte] = 99;
    ASSERT_TRUE(file.reset() && file.write(bytes) == bytes.size() && file.reset());
    EXPECT_TRUE(mentions(errorOf([this] { Database(home.path()).hosts(); }), {"newer Rockyard"}));
    EXPECT_EQ(file.readAll(), bytes);
}

TEST_F(Inventory, AFinishedJobIsNotSetBackByASlowReader)
{
    Job job{.id = "1", .host = "local", .state = JobState::Failed, .diagnosis = Diagnosis{"a", "b", "c"}};
    services.database.saveJob(job);
    const QJsonObject finished = job.toJson();
    job.state = JobState::Running;
    services.database.saveJob(job);
    EXPECT_EQ(QJsonValue(services.database.jobs().at(0).toJson()), QJsonValue(finished));
}

} // namespace rockyard
