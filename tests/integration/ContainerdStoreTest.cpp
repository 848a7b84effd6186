#include "tests/integration/Launches.h"

namespace rockyard {

/// Docker 28 with the containerd store, beside one with the classic store.
class LabCurrentStore : public testing::Test, public LaunchingHost {
protected:
    LabCurrentStore() : LaunchingHost("docker28") { addHost("classic28"); }

    static QString onClassic(const QString& script) { return lab::onHost("classic28", "set -e; " + script); }

    static lab::Outcome copy(const QString& image, const QString& from, const QString& to, const QStringList& more = {})
    {
        return cli(QStringList{"image", "copy", image, "--json", "--from", from, "--to", to} + more);
    }

    /// Makes an image on the classic store, whose lower layer the containerd store then has, packed in another way.
    QString imageOnAKnownLayer() const
    {
        const QString image = "127.0.0.1:22250/" + unique + ":1";
        onClassic(QString("printf 'FROM %1\\nRUN echo %2 >/lower' | docker build -q --network none -t %2 -\n"
                          "printf 'FROM %2\\nENV PATH=/mine:/usr/bin\\nRUN echo >/upper' | docker build -q --network "
                          "none -t %3 -")
                      .arg(slimImage, unique, image));
        EXPECT_TRUE(exitsWith(copy(unique, "classic28", host, {"--over-ssh"}), 0));
        return image;
    }

    bool isHollow(const QString& image) const
    {
        return !engine("image inspect --format '{{json .RootFS}}' " + image).contains("sha256");
    }

    QJsonObject freeable(const QString& id) const
    {
        for (const auto& item : cli({"host", "space", host, "--json"}).json()["items"].toArray()) {
            if (item.toObject().value("id") == id) {
                return item.toObject();
            }
        }
        return {};
    }
};

TEST_F(LabCurrentStore, FreeSpaceIsThatOfContainerdsDiskAndACopyThatCannotStartHasFailed)
{
    addHost("cramped");
    const QJsonDocument space = cli({"host", "space", "cramped", "--json"}).json();
    EXPECT_EQ(space["folder"], "/var/lib/containerd");
    EXPECT_LT(space["freeBytes"].toInteger(), 600 << 20);

    // The archive fits on that disk, but not what it unpacks to as well.
    onClassic("cd $(mktemp -d); truncate -s 300M file; tar -c file | docker import - " + unique);
    for (int attempt = 0; attempt < 2; ++attempt) {
        const lab::Outcome copied = copy(unique, "classic28", "cramped", {"--compress", "none"});
        EXPECT_EQ(copied.json()[0]["state"], "failed");
        EXPECT_TRUE(mentions(copied.err, {"no space left", "Free some space"}));
    }
    EXPECT_EQ(lab::onHost("cramped", "docker images --all --quiet | wc -l"), "1");

    // As a load by hand leaves it.
    const QString ssh = QString("ssh -F '%1' ").arg(path("ssh_config"));
    lab::runProgram(
        {"sh", "-c", ssh + "classic28 docker save " + unique + " | sed 1d | " + ssh + "cramped docker load"});
    ASSERT_NE(lab::onHost("cramped", "docker images --quiet " + unique), "");
    EXPECT_EQ(copy(unique, "classic28", "cramped").json()[0]["state"], "failed");
    lab::onHost("cramped", "docker rmi " + unique);
}

TEST_F(LabCurrentStore, AHollowImageKeepsItsPathAndIsMendedBeforeItIsSentOn)
{
    const QString image = imageOnAKnownLayer();
    onClassic("docker push -q " + image);
    engine("pull -q " + image);
    ASSERT_TRUE(isHollow(image));
    ASSERT_TRUE(exitsWith(launch(image), 0));
    EXPECT_TRUE(shell("echo $PATH").out.endsWith("/bin:/mine:/usr/bin\n"));

    addHost("podman5");
    EXPECT_EQ(copy(image, host, "podman5").json()[0]["state"], "copied");
    EXPECT_FALSE(isHollow(image));
    EXPECT_FALSE(engine("images --all").contains("mending"));
}

TEST_F(LabCurrentStore, AHollowImageWhoseRegistryIsClosedIsTheSendersFault)
{
    const QString image = imageOnAKnownLayer();
    const QString guarded = QString(image).replace("22250", "22251");
    const QString login = "export DOCKER_CONFIG=$(mktemp -d); echo correct horse | docker login -u dev "
                          "--password-stdin 127.0.0.1:22251\n";
    onClassic(login + QString("docker tag %1 %2; docker push -q %2").arg(image, guarded));
    lab::onHost(host, login + "docker pull -q " + guarded);
    addHost("podman5");
    EXPECT_TRUE(mentions(copy(guarded, host, "podman5").err, {"Docker on docker28 can run", "can't send it"}));

    ASSERT_TRUE(exitsWith(cli({"registry", "set", "127.0.0.1:22251", "--user", "dev"}, "correct horse\n"), 0));
    EXPECT_TRUE(exitsWith(cli({"image", "pull", guarded, "--host", host}), 0));
    EXPECT_FALSE(isHollow(guarded));
    cli({"registry", "remove"});
}

TEST_F(LabCurrentStore, ACopyThroughTheRegistryArrivesWholeAndCanBeFreed)
{
    const QString image = imageOnAKnownLayer();
    cli({"registry", "set", "127.0.0.1:22250/team"});
    const lab::Outcome copied = copy(image, "classic28", host);
    ASSERT_TRUE(mentions(copied.out, {"Pulled from"}));
    EXPECT_FALSE(isHollow(image));

    const QString id = engine("image inspect --format {{.Id}} " + image);
    EXPECT_TRUE(exitsWith(cli({"host", "free", host, image}), 0));
    EXPECT_EQ(engine("image inspect " + id + " 2>/dev/null; true"), "[]");
}

TEST_F(LabCurrentStore, ImagesWithoutATagAreOffered)
{
    const QString pushed = "127.0.0.1:22250/" + unique;
    const QString digest =
        onClassic(QString("cd $(mktemp -d); echo %1 >file; tar -c file | docker import - %1 >/dev/null\n"
                          "docker push %1 | grep -o 'sha256:[0-9a-f]*'")
                      .arg(pushed));
    engine("pull -q " + pushed + '@' + digest);
    const QString nameless = lab::onHost(host, "cd $(mktemp -d); seq 99999 >file; tar -c file | docker import -");
    EXPECT_GT(freeable("untagged")["bytes"].toInteger(), 500'000);
    EXPECT_TRUE(exitsWith(cli({"host", "free", host, digest.mid(7)}), 0));
    EXPECT_EQ(engine("image inspect " + digest + " 2>/dev/null; true"), "[]");
    engine("rmi " + nameless);
}

TEST_F(LabCurrentStore, AnImageHasOneSize)
{
    const lab::Outcome built = build("run: ['head -c 50000000 /dev/zero >/zeros']");
    ASSERT_TRUE(exitsWith(built, 0));
    const QJsonValue bytes = built.json()["imageBytes"];
    EXPECT_NEAR(bytes.toDouble(), 1e3 * run(tag(), "du -s -x -k / 2>/dev/null | cut -f1").out.toDouble() * 1.024, 15e6);
    EXPECT_EQ(freeable(tag())["wholeBytes"], bytes);
    const QJsonArray images = cli({"image", "list", "--host", host, "--json"}).json().array();
    EXPECT_EQ(std::ranges::count_if(
                  images, [&](const QJsonValue& image) { return image["name"] == tag() && image["bytes"] == bytes; }),
              1);
}

TEST_F(LabCurrentStore, TheCompilersCacheFitsWhatBuildKitKeepsAndTheForecastKnowsWhatItDropped)
{
    const auto recipe = [this](const QString& mark) {
        return QString("components: {sized: {kind: script, options: {build: 'echo size=$CCACHE_MAXSIZE; : %1'}}}\n"
                       "env: {MARK: %2}")
            .arg(unique, mark);
    };
    const lab::Outcome built = build(recipe("first"));
    ASSERT_TRUE(exitsWith(built, 0));
    const double megabytes = QRegularExpression(R"(size=(\d+)M)").match(built.err).captured(1).toDouble();
    const double kept =
        engine(R"(buildx inspect | sed -n 's/.*Max Used Space: \(.*\)B/\1/p' | head -n 1 | numfmt --from=iec-i)")
            .toDouble() /
        1e6;
    EXPECT_TRUE(megabytes > kept / 2 && megabytes < kept) << megabytes << " of " << kept;

    const auto forecast = [&](const QString& mark) { return build(recipe(mark), {"--dry-run"}).json(); };
    EXPECT_EQ(forecast("second")["cached"], QJsonArray{"sized"});
    const QString step = QRegularExpression(R"((cached-as-\w+) +&& sh \S+/sized)").match(built.err).captured(1);
    const QString record = engine("buildx du --filter type=regular --verbose | awk '/^ID:/ { id = $2 } /" + step +
                                  " .*sized.build/ { print id; exit }'");
    engine("buildx prune --force --filter id=" + record);
    EXPECT_EQ(forecast("first")["compiled"], QJsonArray());
    EXPECT_EQ(forecast("second")["compiled"], QJsonArray{"sized"});
    EXPECT_TRUE(build(recipe("second")).err.contains("Compiling sized with"));
}

TEST_F(LabCurrentStore, TheTeamsLayersAreReusedAcrossStoresEveryTime)
{
    cli({"registry", "set", "127.0.0.1:22250/team"});
    const QString base = "127.0.0.1:22250/base-" + unique;
    onClassic(QString("docker tag %1 %2; docker push -q %2").arg(slimImage, base));
    // The second time, both builders know the base already.
    for (int round = 0; round < 4; ++round) {
        const QString giver = round % 2 == 0 ? "classic28" : "docker28";
        const QString taker = round % 2 == 0 ? "docker28" : "classic28";
        const QString name = unique + '-' + QString::number(round);
        const QString recipe =
            write("r.yaml", QString("format: 1\nname: %1\nbase: %2\ntargets: [gfx942]\n"
                                    "components: {a: {kind: script, options: {build: 'echo %1 >/out/a'}}}")
                                .arg(name, base));
        ASSERT_TRUE(exitsWith(cli({"build", recipe, "--host", giver}), 0));
        ASSERT_TRUE(exitsWith(cli({"image", "push", "rockyard/" + name + ":dev", "--host", giver}), 0));
        const lab::Outcome taken = cli({"build", recipe, "--host", taker, "--json"});
        QMap<QString, QString> states;
        for (const auto& step : taken.json()["steps"].toArray()) {
            states[step.toObject().value("title").toString()] = step.toObject().value("state").toString();
        }
        EXPECT_EQ(states["Compiling a"], "cached") << round << taken.err.right(3000).toStdString();
        EXPECT_FALSE(states.values().contains("stopped") || states.values().contains("pending"));
    }
    EXPECT_FALSE(engine("images --all").contains("unseen"));
}

} // namespace rockyard
