#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/builds/BaseChoice.h"
#include "core/remote/LocalConnection.h"
#include "tests/gtest/Matchers.h"
#include "tests/integration/Launches.h"

namespace rockyard {

/// Bases in the lab's registry, on each kind of image store.
class LabDefaultsOfBases : public testing::TestWithParam<const char*>, public HostUnderTest {
protected:
    LabDefaultsOfBases() : HostUnderTest(GetParam()) {}

    void publish(const QString& day) const { publishBase(nightly, day); }
    lab::Outcome buildOnIt(const QStringList& options = {}, const QString& more = {}) const
    {
        return build("run: ['echo built-on-$DAY" + more + "']", options, nightly);
    }
    QString dayOf(const QString& image) const
    {
        const QString settings = engine("image inspect --format '{{.Config.Env}}' " + image);
        return QRegularExpression(R"(DAY=(\w+))").match(settings).captured(1);
    }

    const QString nightly = "127.0.0.1:22250/" + unique + ":nightly";
};
INSTANTIATE_TEST_SUITE_P(Stores, LabDefaultsOfBases,
                         testing::Values("mi300x", "mi210", "radeon", "docker28", "podman5"), hostAsName);

TEST_P(LabDefaultsOfBases, AMovedTagIsTakenWithoutMovingTheHostsName)
{
    publish("monday");
    const lab::Outcome failed = buildOnIt({}, "; false");
    const QString id = failed.json()["id"].toString();
    EXPECT_EQ(cli({"job", "lock", id}).json()["baseId"].toString().size(), 64);
    ASSERT_TRUE(exitsWith(buildOnIt(), 0));
    EXPECT_EQ(buildOnIt({"--dry-run"}).json()["changes"], QJsonArray());

    const QString hostsOwn = engine("image inspect --format {{.Id}} " + nightly);
    publish("tuesday");
    EXPECT_EQ(buildOnIt({"--dry-run", "--keep-base"}).json()["changes"], QJsonArray());
    const lab::Outcome moved = buildOnIt();
    EXPECT_TRUE(mentions(moved.err.section("Started job", 0, 0), {nightly + " has moved"}));
    EXPECT_EQ(dayOf(tag()), "tuesday");
    EXPECT_EQ(dayOf(tag() + "-previous"), "monday");
    EXPECT_EQ(engine("image inspect --format {{.Id}} " + nightly), hostsOwn);
    EXPECT_EQ(buildOnIt({"--dry-run"}).json()["changes"], QJsonArray());

    publish("wednesday");
    ASSERT_TRUE(exitsWith(buildOnIt({"--keep-base"}), 0));
    EXPECT_EQ(dayOf(tag()), "tuesday");
    QFile::remove(path("recipe.yaml"));
    EXPECT_TRUE(mentions(cli({"job", "retry", id}).err, {"built-on-monday"}));
}

TEST(LabDefaultsOfPulls, ABaseThatAPullLeftWithoutItsNameGetsIt)
{
    const HostUnderTest lab("radeon");
    const QString name = "127.0.0.1:22250/" + lab.unique;
    HostUnderTest::publishBase(name, lab.unique);
    lab.engine("pull -q " + name);
    const QString pinned = name + '@' + lab.engine("image inspect --format {{.Digest}} " + name).trimmed();
    lab.engine("untag " + name);
    const QString id = lab.build("", {}, pinned).json()["id"].toString();
    EXPECT_EQ(lab.cli({"job", "lock", id}).json()["baseDigest"].toString(), pinned);
}

/// As most public bases are: a list of manifests, one for each processor. It runs in turn with the other tests
/// that log in on that host.
TEST(LabCurrentBases, AListOfManifestsIsFollowedAlsoBehindTheHostsOwnLogin)
{
    const HostUnderTest lab("radeon");
    const QString open = "127.0.0.1:22250/" + lab.unique;
    const QString guarded = "127.0.0.1:22251/" + lab.unique;
    const QString login = QString("dev:%1").arg(lab::password);
    const auto publish = [&](const QString& day) {
        lab::onHost("desktop", QString(R"(podman manifest create %1-%2 && for processor in arm64 amd64; do
            id=$(cd $(mktemp -d) && echo %2 >day && tar -c day | podman import -q --arch $processor - | tail -n 1) &&
            podman manifest add --arch $processor %1-%2 containers-storage:${id#sha256:} || exit; done &&
            podman manifest push -q --all %1-%2 docker://%3 && podman manifest push -q --all --creds '%5' %1-%2 docker://%4)")
                                   .arg(lab.unique, day, open, guarded, login));
    };
    const auto changesOn = [&](const QString& host, const QString& base) {
        Services services(Folders::fromEnvironment());
        const ChosenBase chosen = followBase(probeHostNow(services, host, {}), base, {}, {});
        return chosen.change + chosen.warning;
    };
    lab::Desktop::addHost("classic28");
    publish("monday");
    lab.engine("pull -q " + open);
    lab::onHost(
        "classic28",
        QString("docker login -u dev -p '%1' 127.0.0.1:22251 2>&1 && docker pull -q %2").arg(lab::password, guarded));
    const auto logout = qScopeGuard([] { lab::onHost("classic28", "docker logout 127.0.0.1:22251"); });
    EXPECT_EQ(changesOn("radeon", open) + changesOn("classic28", guarded), "");
    publish("tuesday");
    EXPECT_TRUE(mentions(changesOn("radeon", open), {"has moved to"}));
    EXPECT_TRUE(mentions(changesOn("classic28", guarded), {"has moved to"}));
}

TEST(LabDefaultsOfNames, ABaseWhoseRegistryIsGoneIsUsedAndItsAgeShown)
{
    const HostUnderTest lab("radeon");
    const QString base = "127.0.0.1:1/" + lab.unique + ":nightly";
    lab.engine("tag debian:12-slim " + base);
    const lab::Outcome built = lab.build({}, {}, base);
    EXPECT_TRUE(exitsWith(built, 0));
    EXPECT_TRUE(mentions(jsonStrings(built.json()["warnings"]).join('\n'), {"did not say whether", " old."}));
}

TEST(LabDefaultsOfNames, ALocalBaseThatIsSetBackIsTakenAndANameIsGivenAsSpelt)
{
    const HostUnderTest lab("docker28");
    const QString base = "127.0.0.1:22250/" + lab.unique;
    const QString name = "localhost/" + lab.unique + ":1";
    for (const char* version : {"1", "2"}) {
        lab.engine(QString("build -q -t %1:%2 - <<END\nFROM debian:12-slim\nENV V=%2\nEND").arg(base, version));
    }
    for (const char* version : {"2", "1"}) {
        lab.engine(QString("tag %1:%2 %1:dev").arg(base, version));
        ASSERT_TRUE(exitsWith(lab.build({}, {"--tag", name}, base + ":dev"), 0));
        EXPECT_TRUE(mentions(lab.engine("image inspect " + name), {QString("\"V=") + version}));
    }
}

TEST(LabDefaultsOfNames, AColleaguesNameIsNotTakenBeforeOrDuringABuild)
{
    const HostUnderTest lab("mi300x");
    lab::Desktop::cli({"host", "add", "colleague", "sudoer@mi300x", "--sudo"});
    const auto idOf = [&](const QString& name) { return lab.engine("image inspect --format {{.Id}} " + name); };
    const QString mine = lab.build("env: {BY: me}", {"--tag", lab.unique}).json()["imageId"].toString();
    const QStringList theirs{"build",  lab.write("theirs.yaml", "format: 1\nname: theirs\nbase: debian:12-slim"),
                             "--host", "colleague",
                             "--tag",  lab.unique};
    EXPECT_TRUE(mentions(lab::Desktop::cli(theirs).err, {"you did not build or copy", "--replace"}));
    EXPECT_EQ(idOf(lab.unique), mine);

    const Gate gate;
    const QString step = QString("run: ['until %1; do sleep 0.2; done']").arg(gate.isOpen());
    const QString id = lab.build(step, {"--tag", lab.unique, "--detach"}, "lab/python:12").json()["id"].toString();
    ASSERT_TRUE(exitsWith(lab::Desktop::cli(theirs + QStringList{"--replace"}), 0));
    EXPECT_EQ(idOf(lab.unique + ":replaced-" + mine.mid(7, 12)), mine);
    const QString taken = idOf(lab.unique);
    gate.open();
    EXPECT_EQ(lab::Desktop::cli({"job", "watch", id, "--json"}).json()["image"], "rockyard/job:" + id);
    EXPECT_EQ(idOf(lab.unique), taken);
}

TEST(LabDefaultsOfNames, ACopyLeavesAHostItsOwnBuildAndOlderImagesAreListedByTheirBuilds)
{
    const HostUnderTest lab("mi210");
    lab::Desktop::addHost("mi300x");
    QStringList ids;
    for (const char* round : {"1", "2", "3"}) {
        ids << lab.build(QString("env: {ROUND: '%1'}").arg(round)).json()["id"].toString();
    }
    const QString listed = lab::Desktop::cli({"host", "space", "mi210"}).out;
    EXPECT_TRUE(mentions(listed, {"image:" + ids[0], "An older image of " + lab.unique, lab.tag() + "-previous"}));
    EXPECT_FALSE(listed.contains("image:" + ids[1]));
    EXPECT_TRUE(exitsWith(lab::Desktop::cli({"host", "free", "mi210", "image:" + ids[0]}), 0));

    ASSERT_TRUE(exitsWith(lab::Desktop::cli({"build", lab.path("recipe.yaml"), "--host", "mi300x"}), 0));
    const QStringList copy{"image", "copy", lab.tag(), "--from", "mi300x", "--to", "mi210"};
    EXPECT_TRUE(mentions(lab::Desktop::cli(copy).err, {"is built for its gfx90a", "--replace"}));
    EXPECT_TRUE(exitsWith(lab::Desktop::cli(copy + QStringList{"--replace"}), 0));
    EXPECT_TRUE(mentions(lab.engine("image inspect " + lab.tag() + "-previous"), {"gfx90a"}));
}

TEST(LabDefaultsOfBuilds, AHiddenFailureFailsAndARetryBuildsTheSavedCorrection)
{
    const HostUnderTest lab("mi300x");
    const QString id = lab.build("run: ['cat /no/script | sh']").json()["id"].toString();
    lab.write("recipe.yaml",
              "format: 1\nname: " + lab.unique + "\nbase: debian:12-slim\nrun: ['yes | head -n 1']\n" +
                  R"(check: ['no-tests | tail -n 5', "test -e /x && echo yes\ntrue", 'seq 999999 | grep -q 1'])");
    QStringList states;
    for (const auto& check : lab::Desktop::cli({"job", "retry", id, "--json"}).json()["checks"].toArray()) {
        states << check.toObject().value("state").toString();
    }
    EXPECT_EQ(states.join(' '), "failed failed passed");
}

TEST(LabDefaultsOfBuilds, AFullJobDiskIsNamed)
{
    const HostUnderTest lab("nvidia");
    lab::Desktop::cli({"host", "edit", "nvidia", "--job-folder", "/run/small-disk"});
    const lab::Outcome failed = lab.build("run: ['seq 900000; echo No space left on device; false']");
    EXPECT_TRUE(mentions(failed.json()["diagnosis"]["summary"].toString(), {"its folder is full: /run/small-disk/"}));
    lab::Desktop::cli({"job", "remove", failed.json()["id"].toString()});
}

TEST(LabDefaultsOfBuilds, AnImportIsReviewedOnATerminalAgainOnceItChangesAndItsPriorityIsNotTheCallers)
{
    const lab::Desktop desktop;
    const QString text = "format: 1\nname: gift\nbase: debian:12-slim\nrun: ['echo priority-$(nice)-%1']\n";
    const QString unique = QUuid::createUuid().toString(QUuid::Id128);
    lab::Desktop::cli({"recipe", "import", desktop.write("gift.yaml", text.arg(unique))});
    const auto build = [](const QString& nice, const QByteArray& answer) {
        const QString command = "nice -n " + nice + " /opt/build/bin/rockyard-cli build gift --host local --log";
        return lab::runProgram({"script", "-q", "-c", command, "/dev/null"}, answer).out;
    };
    EXPECT_TRUE(mentions(build("0", "n\n"), {"echo priority-$(nice)", "was not trusted"}));
    EXPECT_TRUE(mentions(build("0", "y\n"), {"priority-19-" + unique}));
    EXPECT_FALSE(build("0", "n\n").contains("Trust it"));
    desktop.write("recipes/gift.yaml", text.arg("other" + unique));
    EXPECT_TRUE(mentions(build("12", "y\n"), {"Trust it", "priority-19-other"}));
}

/// On Docker, on Docker through sudo, and on rootless Podman.
class LabDefaultsOfVariables : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabDefaultsOfVariables() : LaunchingHost(GetParam() == QString("sudo") ? "mi300x" : GetParam()) {}
};
INSTANTIATE_TEST_SUITE_P(Engines, LabDefaultsOfVariables, testing::Values("mi300x", "sudo", "radeon", "podman5"),
                         hostAsName);

TEST_P(LabDefaultsOfVariables, ValuesArriveWholeAndStandInNoArgumentList)
{
    const bool usesSudo = GetParam() == QString("sudo");
    if (usesSudo) {
        cli({"host", "edit", host, "--address", "sudoer@mi300x", "--sudo"});
    }
    cli({"secret", "set", unique}, "hush-" + unique.toUtf8());
    const QString odd = R"( "a" $b `c` \n #é )";
    const QString lines = usesSudo ? "one" : "one\ntwo";
    const QStringList options{"--gpus", "none",          "--secret", "TOKEN=" + unique,
                              "--env",  "ODD=" + odd,    "--env",    "LINES_OF=" + lines,
                              "--env",  "HOME=/var/tmp", "--env",    "PLAIN=plain-" + unique};
    const QString print = R"(printf '%s|' "$TOKEN" "$ODD" "$LINES_OF" "$HOME")";
    const QString wanted = QString("hush-%1|%2|%3|/var/tmp|").arg(unique, odd, lines);

    const Channel terminal = std::make_shared<LocalConnection>()->open(
        Command::program(QStringList{"/opt/build/bin/rockyard-cli", "run", slimImage, "--host", host} + options +
                             QStringList{"--", "sh", "-c", print + "; echo up-$((6*7)); read -r line"},
                         TerminalSize()));
    QByteArray seen;
    ASSERT_TRUE(eventually(
        [&] { return (seen += terminal->read({}, Clock::now()).out).contains("up-42") || terminal->hasEnded(); },
        behindOthers));
    EXPECT_TRUE(mentions(seen.replace("\r", ""), {wanted}));
    const QString onHost = lab::onHost(host, "ps -e -ww -o args; cat /dev/shm/rockyard.* 2>/dev/null; true");
    EXPECT_FALSE(onHost.contains("hush-" + unique) || onHost.contains("plain-" + unique));
    terminal->write("\n");

    ASSERT_TRUE(exitsWith(launch(slimImage, options + QStringList{"--save-profile", "mine"}), 0));
    EXPECT_EQ(shell(print).out, wanted);
    EXPECT_FALSE(launch(slimImage, options + QStringList{"--print"}).out.contains("hush-"));
    EXPECT_EQ(lab::runProgram({"grep", "-r", "-l", "hush-" + unique, path({})}).out, "");
    container("remove");
}

} // namespace rockyard
