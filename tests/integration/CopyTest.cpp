#include "core/builds/FleetBuild.h"
#include "core/inventory/Services.h"
#include "core/recipes/RecipeFile.h"
#include "tests/integration/Builds.h"

#include <QDir>

#include <csignal>

namespace rockyard {

/// Docker with BuildKit, Docker's legacy builder, and rootless Podman.
class LabFleet : public testing::Test, public HostUnderTest {
protected:
    LabFleet() : HostUnderTest("mi300x")
    {
        addHost("mi210");
        addHost("radeon");
        cli({"host", "add", "gone", "127.0.0.1:1"});
    }

    static QString on(const QString& name, const QString& arguments)
    {
        return lab::onHost(name, "$(command -v docker || command -v podman) " + arguments);
    }

    /// A small image, of one file that doesn't compress.
    QString makeImage(const QString& name, int megabytes = 1) const
    {
        lab::onHost(name, QString("cd $(mktemp -d) && head -c %1M /dev/urandom >file && tar -c file | "
                                  "$(command -v docker || command -v podman) import -c 'ENV A=b' - %2:1")
                              .arg(megabytes)
                              .arg(unique));
        return unique + ":1";
    }

    static QString layersOn(const QString& name, const QString& image)
    {
        return on(name, "image inspect --format '{{.RootFS.Layers}}' " + image + " 2>/dev/null; true");
    }

    static QString statesOf(const lab::Outcome& outcome)
    {
        QStringList states;
        for (const auto& host : outcome.json().array()) {
            states << host.toObject().value("state").toString();
        }
        return states.join(' ') + (states.isEmpty() ? outcome.err : QString());
    }

    static lab::Outcome copy(const QString& image, const QString& from, const QStringList& more)
    {
        return cli(QStringList{"image", "copy", image, "--json", "--from", from, "--to"} + more);
    }

    void useRegistry(const QByteArray& password = lab::password) const
    {
        ASSERT_TRUE(exitsWith(
            cli({"registry", "set", "https://127.0.0.1:22251/" + unique + '/', "--user", "dev"}, password + '\n'), 0));
    }
};

TEST_F(LabFleet, BetweenAnyTwoStoresOnlyMissingLayersMoveAndWhatArrivesIsWhole)
{
    for (const char* name : {"docker28", "classic28", "podman5"}) {
        addHost(name);
    }
    cli({"host", "add", "login", "login", "--slurm"});
    const QString image = unique + ":1";
    const auto buildOn = [&](const QString& name, const QString& steps) {
        lab::onHost(name,
                    QString("cd $(mktemp -d) && head -c 4M /dev/urandom >large && echo $RANDOM$$ >small && "
                            "printf '%1' >Dockerfile && $(command -v docker || command -v podman) build -q -t %2 .")
                        .arg(steps, image));
    };
    const auto expectDelta = [&](const QString& sender, const QStringList& receivers, const QString& witness) {
        const lab::Outcome copied = copy(image, sender, receivers + QStringList{"--replace"});
        for (const auto& each : copied.json().array()) {
            const QString receiver = each.toObject().value("host").toString();
            SCOPED_TRACE((sender + " to " + receiver + copied.err).toStdString());
            ASSERT_EQ(each.toObject().value("state"), "copied");
            EXPECT_LT(each.toObject().value("bytesSent").toInt(), 200'000);
            if (receiver != "login") {
                EXPECT_EQ(layersOn(receiver, image), layersOn(witness, image));
                EXPECT_GT(on(receiver, "save " + image + " | wc -c").toInt(), 4 << 20);
            }
        }
        EXPECT_EQ(copied.json().array().size(), receivers.size());
    };
    buildOn("docker28", R"(FROM scratch\nCOPY large /\nCMD ["none"])");
    const QStringList all{"docker28", "classic28", "mi210", "podman5", "login"};
    ASSERT_EQ(statesOf(copy(image, "docker28", all.mid(1))), "copied copied copied copied");
    for (const QString& sender : all.first(4)) {
        buildOn(sender, "FROM " + image + "\\nCOPY small /");
        QStringList receivers = all;
        receivers.removeOne(sender);
        expectDelta(sender, receivers, sender);
    }
    buildOn("classic28", "FROM " + image + "\\nCOPY small /");
    expectDelta("classic28", {"login"}, "classic28");
    expectDelta("login", {"docker28", "podman5"}, "classic28");
    // This one has none of it, so the cluster's archive has to be whole.
    EXPECT_EQ(statesOf(copy(image, "login", {"mi300x"})), "copied");
    EXPECT_EQ(layersOn("mi300x", image), layersOn("classic28", image));
}

TEST_F(LabFleet, OneChangedComponentMovesItsOwnLayerAndLeavesNothingOfItsOlderVersion)
{
    addHost("classic28");
    QString components = "components:\n";
    for (const QString name : {"first", "second"}) {
        QDir().mkpath(path(name + '/' + name));
        write(name + "/setup.py", QString("import setuptools; setuptools.setup(name='%1', version='1', "
                                          "packages=['%1'], package_data={'': ['*.bin']})")
                                      .arg(name));
        write(QString("%1/%1/__init__.py").arg(name), "day = 1");
        components += QString("  %1: {kind: python-git, source: ./%1}\n").arg(name);
    }
    lab::runProgram({"sh", "-c", "head -c 6M /dev/urandom >\"$0\"", path("second/second/kernels.bin")});
    write("first/first/old.py", "");
    ASSERT_TRUE(exitsWith(build(components, {}, "lab/python:12"), 0));
    ASSERT_EQ(statesOf(copy(tag(), host, {"classic28", "--compress", "none"})), "copied");
    write("first/first/__init__.py", "day = 2");
    QFile::remove(path("first/first/old.py"));
    ASSERT_TRUE(exitsWith(build(components, {}, "lab/python:12"), 0));
    const lab::Outcome copied = copy(tag(), host, {"classic28", "--compress", "none"});
    EXPECT_LT(copied.json()[0]["bytesSent"].toInt(), 1 << 20) << copied.err.toStdString();
    EXPECT_EQ(
        on("classic28", "run --rm --network none " + tag() + " python3 -c 'import first, second; print(first.day)'"),
        "2");

    // On a base that has the same version, with a file more.
    write("first/first/new.py", "");
    QFile::remove(path("second/second/kernels.bin"));
    ASSERT_TRUE(exitsWith(build(components, {"--tag", unique + ":2"}, tag()), 0));
    EXPECT_EQ(on(host, "run --rm --network none " + unique +
                           ":2 sh -c 'cd /usr/local/lib/python3*/dist-packages && "
                           "echo first/*.py second/*.* && pip show -f first | grep -c new.py'"),
              "first/__init__.py first/new.py second/__init__.py\n1");
}

TEST_F(LabFleet, AStreamCrossesEnginesSkipsWhoHasItAndOutlastsAHostThatIsGone)
{
    const QString image = makeImage("mi300x");
    const lab::Outcome first = copy(image, "mi300x", {"gone", "radeon", "mi210"});
    EXPECT_EQ(statesOf(first), "failed copied copied");
    EXPECT_EQ(first.status, 1);
    EXPECT_EQ(layersOn("radeon", image), layersOn("mi300x", image));
    EXPECT_EQ(statesOf(copy(image, "radeon", {"mi300x", "mi210"})), "present present");

    for (const QString compression : {"zstd", "gzip"}) {
        makeImage("radeon");
        const lab::Outcome packed = copy(image, "radeon", {"mi210", "--compress", compression});
        EXPECT_EQ(statesOf(packed), "copied") << packed.err.toStdString();
        EXPECT_EQ(layersOn("mi210", image), layersOn("radeon", image));
    }
    EXPECT_TRUE(mentions(copy("none:1", "radeon", {"mi210"}).err, {"none:1 is not on radeon"}));
}

TEST_F(LabFleet, AnInterruptedStreamLeavesTheOldImageItsNameAndGoesOnFromTheLayersThatArrived)
{
    const QString image = unique + ":1";
    lab::onHost("mi300x",
                "cd $(mktemp -d) && for name in a b c; do head -c 6M /dev/urandom >$name; done && printf "
                "'FROM scratch\\nCOPY a /\\nCOPY b /\\nCOPY c /\\nCMD none' >Dockerfile && docker build -q . -t " +
                    image);
    makeImage("radeon");
    const QString before = layersOn("radeon", image);
    // The first megabytes pass, and then the link stalls.
    configureSsh("Host radeon\n ProxyCommand sh -c '{ stdbuf -o0 head -c 9000000; sleep 60; } | busybox nc %h %p'");
    const auto program =
        startCli({"image", "copy", image, "--from", "mi300x", "--to", "radeon", "--compress", "none", "--replace"});
    ASSERT_TRUE(eventually(
        [] { return lab::onHost("radeon", "find /var/tmp/rockyard-copies-* -size +7M 2>/dev/null; true") != ""; },
        behindOthers));
    kill(static_cast<pid_t>(program->processId()), SIGINT);
    EXPECT_TRUE(exitsWith(lab::finish(*program), 130));
    EXPECT_EQ(layersOn("radeon", image), before);

    configureSsh("Host radeon\n ProxyCommand none");
    EXPECT_EQ(statesOf(copy(image, "mi300x", {"radeon"})), "failed");
    EXPECT_EQ(layersOn("radeon", image), before);
    const lab::Outcome resumed = copy(image, "mi300x", {"radeon", "--replace"});
    EXPECT_EQ(statesOf(resumed), "copied");
    EXPECT_NEAR(resumed.json()[0]["bytesSent"].toInt(), 12 << 20, 1 << 20);
    EXPECT_EQ(layersOn("radeon", image), layersOn("mi300x", image));
    EXPECT_EQ(lab::onHost("radeon", "find /var/tmp/rockyard-copies-* -size +7M"), "");
}

TEST_F(LabFleet, ARegistryCarriesImagesBothWaysAndNoHostKeepsItsLogin)
{
    const QString image = makeImage("mi300x");
    useRegistry("wrong");
    EXPECT_TRUE(mentions(copy(image, "mi300x", {"radeon"}).err, {"refused the login", "registry set"}));
    useRegistry();
    const lab::Outcome pulled = copy(image, "mi300x", {"radeon", "mi210"});
    EXPECT_EQ(statesOf(pulled), "copied copied") << pulled.err.toStdString();
    EXPECT_TRUE(mentions(pulled.out, {"Pulled from 127.0.0.1:22251/" + unique}));
    makeImage("radeon");
    EXPECT_EQ(statesOf(copy(image, "radeon", {"mi300x", "--replace"})), "copied");
    EXPECT_EQ(layersOn("mi300x", image), layersOn("radeon", image));
    for (const char* name : {"mi300x", "radeon"}) {
        EXPECT_EQ(lab::onHost(name, "grep -r -l -s 22251 ~/.docker ~/.config/containers /dev/shm; true"), "");
    }
    EXPECT_FALSE(
        on("mi300x", "images --format {{.Repository}}:{{.Tag}}").contains(QString("22251/%1/%1:copy-").arg(unique)));
    const QString tags = lab::runProgram({"busybox", "wget", "-q", "-O", "-", "--header",
                                          "Authorization: Basic " + QByteArray("dev:").append(lab::password).toBase64(),
                                          QString("http://127.0.0.1:22251/v2/%1/%1/tags/list").arg(unique)})
                             .out;
    EXPECT_TRUE(tags.contains("copy-") && !tags.contains(R"("1")")) << tags.toStdString();
    EXPECT_EQ(lab::runProgram({"grep", "-r", "-l", lab::password, path({})}).out, "");
    EXPECT_TRUE(cli({"registry", "remove", "--json"}).json()["address"].isNull());
}

TEST_F(LabFleet, ATagIsBuiltOnceForEachSetOfTargetsAndDelivered)
{
    // These two are one machine with two engines, so they have the same GPUs.
    cli({"host", "add", "docker", "nvidia", "--engine", "docker", "--tag", "rack", "--builds-at-once", "100"});
    cli({"host", "add", "podman", "nvidia", "--engine", "podman", "--tag", "rack", "--builds-at-once", "100"});
    cli({"host", "edit", "gone", "--tag", "Rack"});
    const lab::Outcome built = build("launch: {workspace: ~/work}\nenv: {MARK: " + unique + '}', {"--tagged", "rack"});
    ASSERT_EQ(statesOf(built), "built built failed copied") << built.err.toStdString();
    EXPECT_EQ(built.json()[0]["targets"], QJsonArray{"gfx942"});
    EXPECT_EQ(built.json()[1]["job"], built.json()[3]["job"]);
    EXPECT_NE(built.json()[0]["job"], built.json()[1]["job"]);
    EXPECT_EQ(cli({"run", tag(), "--host", "podman", "--gpus", "none", "--", "sh", "-c", "echo $MARK $PWD"}).out,
              unique + " /home/dev/work\n");
    EXPECT_TRUE(mentions(build({}, {"--tagged", "rak"}).err, {"No host has the tag 'rak'"}));
}

TEST_F(LabFleet, AHostThatLacksTheBaseIsGivenTheImageAndAFaultyRecipeIsTriedOnce)
{
    const QString base = "127.0.0.1:1/base-" + unique;
    on("mi210", "tag debian:12-slim " + base);
    EXPECT_EQ(statesOf(build("targets: [gfx942]", {"--host", "mi210"}, base)), "copied built");
    const lab::Outcome faulty = build("targets: [gfx942]\nrun: ['false']", {"--host", "mi210"});
    EXPECT_EQ(statesOf(faulty), "failed failed");
    EXPECT_TRUE(mentions(faulty.err, {"made no image for this host"}));
}

TEST_F(LabFleet, AFirstBuildReusesTheLayersThatATeammatePushed)
{
    useRegistry();
    // Two hosts share a base only through a copy: each has imported its own.
    const QString base = "base-" + unique;
    on("mi300x", "tag debian:12-slim " + base);
    cli({"host", "add", "other", "nvidia", "--engine", "docker", "--builds-at-once", "100"});
    ASSERT_EQ(statesOf(copy(base, "mi300x", {"other", "--over-ssh"})), "copied");
    const QString lines = "targets: [gfx942]\nrun: ['cat /proc/sys/kernel/random/uuid >/made-by-" + unique + "']";
    ASSERT_TRUE(exitsWith(build(lines, {}, base), 0));
    ASSERT_TRUE(exitsWith(cli({"image", "push", tag(), "--host", host}), 0));

    const lab::Outcome second = cli({"build", path("recipe.yaml"), "--host", "other"});
    ASSERT_TRUE(exitsWith(second, 0));
    const QString read = "run --rm --network none " + tag() + " cat /made-by-" + unique;
    EXPECT_EQ(on("nvidia", read), on("mi300x", read)) << second.err.toStdString();

    cli({"host", "add", "login-less", "mi300x"});
    Services(Folders::fromEnvironment()).secrets.forget("registry:dev@127.0.0.1:22251", {});
    const lab::Outcome alone = cli({"build", path("recipe.yaml"), "--host", "login-less", "--dry-run"});
    EXPECT_TRUE(mentions(alone.out + alone.err, {"No layers are shared", "registry set"}));
}

/// This computer, so busy that it misses its first questions about a job's state.
class BusyComputer : public LocalConnection {
public:
    std::atomic<int> polls = 0;

protected:
    std::shared_ptr<Exchange> start(const Command& command) override
    {
        if (command.script.contains("@@ status") && ++polls <= 2) {
            throw TimedOut("A command did not finish within 60 s.", {});
        }
        return LocalConnection::start(command);
    }
};

TEST_F(LabFleet, ASlowPollNeitherAbandonsABuildNorStartsItAgain)
{
    // Having built it, this computer is the first choice.
    const QString recipe =
        write("slow.yaml", "format: 1\nname: " + unique + "\nbase: debian:12-slim\ntargets: [gfx90a]");
    ASSERT_TRUE(exitsWith(cli({"build", recipe, "--host", "local"}), 0));
    const auto busy = std::make_shared<BusyComputer>();
    Services services(Folders::fromEnvironment(), busy);
    const BuildRequest request = requestFor(loadRecipe(recipe, services.folders, Catalog::load(services.folders)), {});
    const std::vector<Delivery> ends =
        buildOnHosts(services, request, {"local", "radeon"}, {}, [](const Delivery&) {}, {});
    EXPECT_GT(busy->polls, 2);
    EXPECT_EQ(ends.at(0).stateName() + ' ' + ends.at(1).stateName(), "built copied");
    EXPECT_EQ(services.database.jobs().size(), 2);
}

} // namespace rockyard
