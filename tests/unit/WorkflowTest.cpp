#include "core/base/LooseJson.h"
#include "core/builds/BaseChoice.h"
#include "core/builds/Gates.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/Jobs.h"
#include "core/launch/PortRelay.h"
#include "core/launch/ShellAccess.h"
#include "core/launch/Variables.h"
#include "tests/gtest/Matchers.h"
#include "tests/support/ScriptedConnection.h"

namespace rockyard {

class Workflows : public testing::Test {
protected:
    static QString digestOf(char digit) { return "sha256:" + QString(64, digit); }

    /// Three days old, with the id 1… and the digest a….
    void holdBase(const QString& repository = "team/base") const
    {
        const QJsonObject image{{"Id", digestOf('1')},
                                {"Architecture", "amd64"},
                                {"Created", QDateTime::currentDateTimeUtc().addSecs(-300'000).toString(Qt::ISODate)},
                                {"RepoDigests", QJsonArray{repository + '@' + digestOf('a')}}};
        connection->answer({"image inspect"}, {0, "@@ image\n[" + compactJson(image).toUtf8() + ']'});
    }
    void letRegistrySay(const CommandResult& result) const { connection->answer({"dial-stdio"}, result); }
    ChosenBase follow() const { return followBase(host, "team/base:nightly", {}, {}); }

    const std::shared_ptr<ScriptedConnection> connection = std::make_shared<ScriptedConnection>();
    HostSession host{connection, {.hostName = "gpu1", .engine = EngineFacts{.command = {"docker"}}}};
};

TEST_F(Workflows, AnEngineThatFailsOrIsCutOffDoesNotLackTheImage)
{
    const auto inspect = [this] { inspectImage(host, "a", {}); };
    connection->answer({}, {1, {}, "Error: No such image: a"});
    EXPECT_FALSE(inspectImage(host, "a", {}));
    connection->answer({}, {1, {}, "Cannot connect to the Docker daemon"});
    EXPECT_TRUE(mentions(errorOf(inspect), {"could not look for", "Cannot connect"}));
    connection->answer({}, {143});
    EXPECT_THROW(inspect(), Unreachable);
}

TEST(Inspecting, IsTriedAgainWhenPodmanTripsOverAnotherImage)
{
    const QTemporaryDir folder;
    // The messages are Podman 4.3's.
    const QString podman = R"sh(if mkdir "$0/$(ls "$0" | wc -l)" && [ ! -d "$0/1" ]; then echo '[]'
        echo 'Error: locating item named "manifest" for image with ID "c240": file does not exist' >&2; exit 125
        elif [ ! -d "$0/2" ]; then echo '[]'
        echo 'Error: reading image "ebd6": locating image with ID "ebd6": image not known' >&2 && exit 125; fi
        [ "$3" = there ] || { echo "Error: inspecting object: $3: image not known" >&2 && exit 125; }
        echo '[{"Id": "1"}]')sh";
    const HostSession host{std::make_shared<LocalConnection>(),
                           {.engine = EngineFacts{.command = {"sh", "-c", podman, folder.path()}}}};
    EXPECT_EQ(inspectImage(host, "there", {}).value_or(ImageFacts()).id, "1");
    EXPECT_FALSE(inspectImage(host, "missing", {}));
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 4);
}

TEST_F(Workflows, OfAListOfManifestsThatForTheHostsProcessorCounts)
{
    const auto entry = [](const char* processor, char digest, char id) {
        const QJsonObject platform{{"architecture", processor}, {"os", "linux"}};
        return QJsonObject{{"Descriptor", QJsonObject{{"digest", digestOf(digest)}, {"platform", platform}}},
                           {"OCIManifest", QJsonObject{{"config", QJsonObject{{"digest", digestOf(id)}}}}}};
    };
    holdBase();
    letRegistrySay({0, QJsonDocument(QJsonArray{entry("arm64", 'b', '2'), entry("amd64", 'c', '1')}).toJson()});
    EXPECT_EQ(follow().name, "team/base:nightly");
    letRegistrySay({0, QJsonDocument(QJsonArray{entry("arm64", 'b', '1'), entry("amd64", 'c', '3')}).toJson()});
    EXPECT_EQ(follow().name, "team/base@" + digestOf('c'));
    EXPECT_TRUE(mentions(follow().change, {"has moved", "3 days old"}));
}

TEST_F(Workflows, ARegistryThatIsSilentOrTalksNonsenseLeavesTheBase)
{
    holdBase();
    for (const CommandResult& answer : {CommandResult{124}, {0, R"({"Descriptor": {"digest": "x\nRUN y"}})"}}) {
        letRegistrySay(answer);
        EXPECT_EQ(follow().name, "team/base:nightly");
        EXPECT_TRUE(mentions(follow().warning, {"did not say", "3 days old"}));
    }
    holdBase("another/repository");
    EXPECT_EQ(follow().warning, "");
}

TEST_F(Workflows, NothingReachesAHostBeforeTheReviewAndTheReservationAreSettled)
{
    const QTemporaryDir home;
    Services services({home.path(), home.path(), home.path()}, connection);
    const Host local = storedHost(services, localHostName);
    Host reserved = local;
    reserved.reservedUntil = QDateTime::currentDateTimeUtc().addSecs(60);
    updateHost(services, local, reserved);
    BuildRequest request{.recipe = {.name = "r"}, .host = localHostName, .awaitsReview = true};
    for (const BuildGate::Kind kind : {BuildGate::Kind::Review, BuildGate::Kind::Reservation}) {
        const BuildGate gate = nextGate(services, request, {});
        EXPECT_EQ(gate.kind, kind);
        request = gate.passed(request);
    }
    connection->answer({}, {1, {}, "not Linux"});
    EXPECT_TRUE(mentions(errorOf([&] { nextGate(services, request, {}); }), {"gave no usable answer"}));
}

TEST_F(Workflows, ABuildWhoseFolderIsMissingKeepsItsFinishedSteps)
{
    const QTemporaryDir home;
    Services services({home.path(), home.path(), home.path()}, connection);
    services.database.saveJob({.id = "1",
                               .host = localHostName,
                               .steps = {{.state = StepState::Done}, {.state = StepState::Running}},
                               .build = {.image = "a"}});
    connection->answer({}, {});
    readJobs(services, localHostName, {});
    const Job job = services.database.jobs().at(0);
    EXPECT_EQ(std::tuple(job.state, job.steps[0].state, job.steps[1].state, job.build.image),
              std::tuple(JobState::Interrupted, StepState::Done, StepState::Stopped, ""));
}

TEST(Reconnecting, WaitsLongerEachTimeAndStartsNothingUnlessTheUserAsks)
{
    Reconnection shell;
    EXPECT_FALSE(shell.fail(true, false));
    EXPECT_EQ(shell.nextVisit(), Visit::Asked);
    for (const int seconds : {1, 2, 4, 8, 10, 10}) {
        EXPECT_EQ(shell.fail(true, seconds == 1), std::chrono::seconds(seconds));
        EXPECT_EQ(shell.nextVisit(), Visit::Reconnecting);
    }
    EXPECT_TRUE(shell.arrive());
    EXPECT_FALSE(shell.fail(false, true));
    shell.expectShell();
    shell.noteRequest();
    EXPECT_EQ(shell.nextVisit(), Visit::Asked);
    EXPECT_EQ(shell.nextVisit(), Visit::Reconnecting);
}

TEST_F(Workflows, AFullTemporaryFolderAndAStoppedContainerAreNamed)
{
    connection->answer({}, {1, {}, "said so"});
    const QString staging = errorOf([this] { stageVariables(*connection, {{"A", "hush"}}, {}); });
    EXPECT_TRUE(mentions(staging, {"/dev/shm", "said so"}));
    EXPECT_FALSE(staging.contains("hush"));
    EXPECT_TRUE(mentions(errorOf([this] { PortRelay(host, "box", 80, {}); }), {"is closed", "Start the container"}));
}

} // namespace rockyard
