#include "tests/integration/Launches.h"

namespace rockyard {

class LabLaunchImages : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabLaunchImages() : LaunchingHost(GetParam()) {}

    static QJsonObject named(const lab::Outcome& list, const QString& name)
    {
        for (const auto& item : list.json().array()) {
            if (item.toObject().value("name") == name) {
                return item.toObject();
            }
        }
        return {};
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, LabLaunchImages, testing::Values("mi300x", "radeon"), hostAsName);

TEST_P(LabLaunchImages, APulledImageShowsItsLayersVariablesAndPins)
{
    const QString image = "127.0.0.1:22250/" + unique + ":1";
    engine(QString("build --network=host -q -t %1 - <<'END'\nFROM %2\nENV OPS_COMMIT=abc123\n"
                   "RUN head -c 3000000 /dev/urandom >/%3\nEND")
               .arg(image, slimImage, unique));
    engine("push " + image + " 2>&1");
    engine("rmi " + image);
    const lab::Outcome pulled = cli({"image", "pull", image, "--host", host});
    ASSERT_TRUE(exitsWith(pulled, 0));
    EXPECT_TRUE(mentions(pulled.err, {"Pulled ", " layers"}));
    const QJsonObject listed = named(cli({"image", "list", "--host", host, "--json"}), image);
    EXPECT_EQ(listed["ours"], false);
    EXPECT_GT(listed["bytes"].toInteger(), 3'000'000);
    EXPECT_LT(
        std::abs(QDateTime::fromString(listed["created"].toString(), Qt::ISODate).secsTo(QDateTime::currentDateTime())),
        600);

    const QJsonDocument shown = cli({"image", "show", image, "--host", host, "--json"}).json();
    const QJsonObject top = shown["layers"].toArray().last().toObject();
    EXPECT_EQ(top["instruction"], "RUN head -c 3000000 /dev/urandom >/" + unique);
    EXPECT_NEAR(top["bytes"].toDouble(), 3e6, 2e4);
    EXPECT_EQ(shown["env"]["OPS_COMMIT"], "abc123");
    EXPECT_EQ(shown["pins"][0]["version"], "abc123");
    EXPECT_TRUE(shown["lock"].isNull());
    EXPECT_TRUE(mentions(cli({"image", "pull", image + "0", "--host", host}).err, {"could not pull " + image + "0: "}));
}

TEST_P(LabLaunchImages, AnothersContainerIsListedAndTouchedOnlyWhenAskedFor)
{
    engine(QString("run -d --init --network=host --name %1 --device /dev/dri/renderD128 %2 sh -c "
                   "'head -c 2000000 /dev/zero >/file; echo out; echo err >&2; exec sleep 600'")
               .arg(unique, slimImage));
    EXPECT_TRUE(eventually([&] { return container("logs", {"--foreign"}).out.size() == 8; }));
    EXPECT_TRUE(named(cli({"container", "list", "--host", host, "--json"}), unique).isEmpty());
    const QJsonObject listed = named(cli({"container", "list", "--all", "--size", "--host", host, "--json"}), unique);
    EXPECT_EQ(listed["ours"], false);
    EXPECT_EQ(listed["gpus"], QJsonArray{0});
    EXPECT_NEAR(listed["diskBytes"].toDouble(), 2e6, 1e5);

    EXPECT_TRUE(mentions(container("remove").err, {"launched no container", "--foreign"}));
    EXPECT_TRUE(mentions(launch(slimImage).err, {"already in use"}));
    EXPECT_TRUE(exitsWith(container("stop", {"--foreign"}), 0));
    EXPECT_EQ(container("start", {"--foreign", "--json"}).json()["running"], true);
    EXPECT_TRUE(exitsWith(container("remove", {"--foreign"}), 0));
    EXPECT_FALSE(engine("ps -a").contains(unique));
}

} // namespace rockyard
