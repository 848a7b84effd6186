#include "core/files/Download.h"
#include "core/files/LiveSync.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/SyncedLaunch.h"
#include "tests/support/ScriptedConnection.h"
#include "tests/unit/FolderContents.h"

#include <QDir>

#include <thread>

namespace rockyard {

/// The host is this computer, so the real scripts run on real files.
class TwoFolders : public testing::Test {
protected:
    using Contents = std::map<std::string, std::string>;

    void SetUp() override { std::filesystem::create_directory(mine); }
    // Qt can't delete a name that is no text.
    void TearDown() override { std::filesystem::remove_all(home.path().toStdString()); }

    SyncResult sync(const FolderSync::Pass& pass = {})
    {
        return FolderSync(services.folders, request).run(connection, pass, {});
    }
    void run(const QString& script) const
    {
        ASSERT_TRUE(exitsWith(lab::runProgram({"sh", "-ec", "cd \"$0\"; " + script, home.path()}), 0));
    }
    Transfer get(const QString& path, bool replaces = false, const FileProgress& progress = {},
                 const std::stop_token& stop = {}) const
    {
        return download({connection}, home.filePath(path), home.filePath("mine"), replaces, progress, stop);
    }

    const QTemporaryDir home;
    const std::string mine = home.filePath("mine").toStdString();
    const std::string theirs = home.filePath("theirs").toStdString();
    Services services{{home.filePath("own"), home.filePath("own"), home.filePath("own")}};
    const std::shared_ptr<Connection> connection = std::make_shared<LocalConnection>();
    SyncRequest request{home.filePath("mine"), localHostName, home.filePath("theirs")};
};

TEST_F(TwoFolders, ASyncTakesWhatGitSees)
{
    run(R"(export GIT_CONFIG_GLOBAL=/dev/null; git init -q sub; echo s >sub/s; echo '*.log' >sub/.gitignore; git -C sub add .
        git -C sub -c user.name=a -c user.email=a@b commit -q -m a; cd mine; git init -q
        git -c protocol.file.allow=always submodule -q add ../sub third; touch third/x.log third/new
        printf 'build/\n*.bin\n' >.gitignore; mkdir build; touch build/o loose.bin tracked.bin untracked; git add -f tracked.bin)");
    const SyncResult result = sync();
    EXPECT_EQ(result.sent, (Paths{".gitignore", ".gitmodules", "third/.gitignore", "third/new", "third/s",
                                  "tracked.bin", "untracked"}));
    EXPECT_EQ(result.skipped, (Paths{"build/", "loose.bin", "third/x.log"}));
    run("rm -rf mine/.git mine/third");
    EXPECT_EQ(sync().deleted, (Paths{"third/.gitignore", "third/new", "third/s", "tracked.bin"}));
    EXPECT_FALSE(std::filesystem::exists(theirs + "/third"));
}

TEST_F(TwoFolders, AnyNameModeAndInnerLinkSurvivesEveryChange)
{
    const Paths names{"-rf",
                      "a b/it's $(x) `y`",
                      "line\nbreak\n",
                      "back\\slash\r",
                      "\xff\xfe/\xe9",
                      "*",
                      std::string(200, 'n') + "/deep"};
    for (const std::string& name : names) {
        putFile(mine + '/' + name, "first");
    }
    run("cd mine; echo x >tool; chmod +x tool; ln -s tool near; ln -s ../tool 'a b/up'; ln -s /etc/passwd far; ln -s "
        "../theirs out");
    EXPECT_EQ(sync().skipped, (Paths{"far", "out"}));
    run("cd mine; rm far out");
    EXPECT_EQ(contentsOf(theirs), contentsOf(mine));
    for (const std::string& name : names) {
        putFile(mine + '/' + name, "other");
    }
    run("cd mine; chmod -x tool; rm near 'a b/up'; mkdir near; touch near/file; ln -s '*' 'a b/up'");
    EXPECT_EQ(sync().kept, Paths());
    EXPECT_EQ(contentsOf(theirs), contentsOf(mine));
    for (const std::string& name : names) {
        std::filesystem::remove(mine + '/' + name);
    }
    run("cd mine; rm -r near; echo file >near");
    EXPECT_EQ(sync().kept, Paths());
    EXPECT_EQ(contentsOf(theirs), contentsOf(mine));
}

TEST_F(TwoFolders, WhatTheHostHasChangedOrMadeIsKeptUntilItIsSettled)
{
    run("cd mine; mkdir d; for name in edited deleted both d/gone; do echo 1 >$name; done; mkdir ../theirs; echo 0 "
        ">../theirs/before; echo 1 >before");
    EXPECT_EQ(sync().kept, Paths{"before"});
    run("cd theirs; for name in edited deleted both d/output; do echo 2 >$name; done; cd ../mine; rm -r deleted d; "
        "echo 3 >both");
    const SyncResult result = sync();
    EXPECT_EQ(result.kept, (Paths{"before", "both", "deleted", "edited"}));
    EXPECT_EQ(result.deleted, Paths{"d/gone"});
    EXPECT_EQ(
        contentsOf(theirs),
        (Contents{{"before", "0\n"}, {"both", "2\n"}, {"d/output", "2\n"}, {"deleted", "2\n"}, {"edited", "2\n"}}));
    settleKeptFiles(services, request, {"both", "deleted"}, Winner::ThisComputer, {});
    settleKeptFiles(services, request, {"edited", "before"}, Winner::Host, {});
    EXPECT_EQ(contentsOf(mine), (Contents{{"before", "0\n"}, {"both", "3\n"}, {"edited", "2\n"}}));
    EXPECT_EQ(contentsOf(theirs),
              (Contents{{"before", "0\n"}, {"both", "3\n"}, {"d/output", "2\n"}, {"edited", "2\n"}}));
}

TEST_F(TwoFolders, AnEditOnTheHostDuringASyncIsKept)
{
    run("echo 1 >mine/file");
    sync();
    run("echo 2 | tee mine/file >mine/new");
    EXPECT_EQ(sync({.count = [this](qint64) { run("echo host | tee theirs/file >theirs/new"); }}).kept,
              (Paths{"file", "new"}));
    EXPECT_EQ(contentsOf(theirs), (Contents{{"file", "host\n"}, {"new", "host\n"}}));
}

TEST_F(TwoFolders, NothingGoesThroughALinkOnEitherSide)
{
    run("mkdir mine/d mine/e outside; echo 1 | tee mine/d/a mine/d/b mine/e/secret mine/f outside/a outside/b "
        ">outside/f; git -C mine init -q; git -C mine add .");
    sync();
    run("rm -r theirs/d theirs/f mine/d/b mine/e; ln -s ../outside theirs/d; ln -s ../outside/f theirs/f; echo 2 | tee "
        "mine/d/a mine/d/c >mine/f");
    run("echo private >outside/secret; ln -s ../outside mine/e");
    const Contents outside = contentsOf(home.filePath("outside").toStdString());
    EXPECT_EQ(sync().kept, (Paths{"d/a", "d/c", "f"}));
    EXPECT_EQ(contentsOf(home.filePath("outside").toStdString()), outside);
    EXPECT_FALSE(contentsOf(theirs).contains("e/secret"));
}

TEST_F(TwoFolders, AnEditWithTheSameSizeAndTimeArrivesAndIsNewToMake)
{
    run("echo 1 >mine/file; touch -d 2020-01-01 mine/file; sleep 2");
    sync();
    run("touch theirs/object; ln theirs/file reader; sleep 0.02; echo 2 >mine/file; touch -d 2020-01-01 mine/file");
    EXPECT_EQ(sync().sent, Paths{"file"});
    run("test theirs/file -nt theirs/object; test $(cat reader)$(cat theirs/file) = 12");
}

TEST_F(TwoFolders, AFolderThatHasVanishedOrEmptiedDeletesNothing)
{
    run("touch mine/a mine/b mine/.hidden");
    sync();
    run("rm mine/*");
    EXPECT_TRUE(mentions(errorOf([this] { sync(); }), {"has been emptied"}));
    run("rm -r mine");
    EXPECT_TRUE(mentions(errorOf([this] { sync(); }), {"There is no folder"}));
    EXPECT_EQ(contentsOf(theirs).size(), 3);
}

TEST_F(TwoFolders, ACopyMayNotOverlapItsSource)
{
    run("touch mine/a");
    for (const char* target : {"mine", "mine/copy", "."}) {
        request.target = home.filePath(target);
        EXPECT_TRUE(mentions(errorOf([this] { sync(); }), {"overlaps it"})) << target;
    }
    EXPECT_FALSE(std::filesystem::exists(mine + "/copy"));
}

TEST_F(TwoFolders, AFolderThatItsRepositoryIgnoresKeepsThatOnesOtherRules)
{
    run("git init -q; printf '*\\n.env\\n' >.gitignore; touch mine/.env mine/code");
    EXPECT_EQ(sync().sent, Paths{"code"});
    run("echo unsent >mine/code");
    EXPECT_TRUE(mentions(errorOf([this] { settleKeptFiles(services, request, {"code"}, Winner::Host, {}); }),
                         {"not among the conflicting"}));
    EXPECT_EQ(contentsOf(mine)["code"], "unsent\n");
}

TEST_F(TwoFolders, AHomeAndALargeFolderNeedAgreement)
{
    run("truncate -s 1100M mine/weights");
    EXPECT_THROW(sync(), LargeSync);
    EXPECT_FALSE(std::filesystem::exists(theirs));
    request.folder = QDir::homePath();
    EXPECT_THROW(sync(), LargeSync);
}

TEST_F(TwoFolders, AWatchFollowsEditsNewFoldersAndDeletionsButNotAnEmptying)
{
    run("echo '*.o' >mine/.gitignore; mkdir mine/empty; touch mine/a mine/b mine/empty/y.o");
    std::atomic_bool isPaused = false;
    const std::jthread watching([&](const std::stop_token& stop) {
        EXPECT_THROW(
            keepInSync(
                services, request, [&](const SyncStatus& status) { isPaused = status.problem.has_value(); }, stop),
            Cancelled);
    });
    for (const char* edit : {"true", "echo 1 >a; touch x.o", "echo 2 >t; mv t a", "echo 3 >empty/c",
                             "mkdir -p n/m; echo 4 >n/m/d", "mv n o; rm b", "echo 5 >o/m/d"}) {
        run(QString("cd mine; ") + edit);
        Contents wanted = contentsOf(mine);
        wanted.erase("x.o");
        EXPECT_TRUE(eventually(
            [&] {
                return lab::runProgram({"diff", "-r", "-x", "*.o", "-x", "empty", mine.c_str(), theirs.c_str()})
                               .status == 0 &&
                       std::filesystem::exists(theirs + "/empty/c") == wanted.contains("empty/c");
            },
            std::chrono::seconds(12), 20))
            << edit;
    }
    const Contents before = contentsOf(theirs);
    run("rm -r mine/*");
    EXPECT_TRUE(eventually([&] { return isPaused.load(); }));
    EXPECT_EQ(contentsOf(theirs), before);
    EXPECT_FALSE(before.contains("x.o"));
}

TEST_F(TwoFolders, AnImageCanNameOnlyAFolderThatThisComputerHasChosen)
{
    ImageFacts image{.launch = {.sync = request.folder}};
    rememberSyncedFolder(services.folders, request.folder);
    EXPECT_FALSE(withSyncedFolder(services.folders, {}, image).sync);
    image.launch.sync = syncIdOf(request.folder);
    EXPECT_EQ(withSyncedFolder(services.folders, {}, image).sync, request.folder);
    EXPECT_FALSE(withSyncedFolder(services.folders, {.sync = ""}, image).sync);
}

TEST_F(TwoFolders, ADownloadOverwritesNothingUnaskedAndFollowsNoLinkOut)
{
    putFile(theirs + "/run/line\nbreak \xff", "1");
    run("cd theirs/run; mkdir d empty; echo 1 >d/a; chmod +x d/a; ln -s d/a near; ln -s /etc far; ln -s ../.. up; ln "
        "-s .. d/top; ln -s d/top/../.. sly");
    EXPECT_EQ(get("theirs/run").skipped, (Paths{"run/far", "run/sly", "run/up"}));
    run("cd theirs/run; rm far up sly; test -d ../../mine/run/empty");
    EXPECT_EQ(contentsOf(mine + "/run"), contentsOf(theirs + "/run"));
    EXPECT_EQ(get("theirs/run/").copied, Paths());
    run("echo mine >mine/run/d/a; touch theirs/run/new");
    EXPECT_THROW(get("theirs/run"), WouldOverwrite);
    EXPECT_FALSE(contentsOf(mine).contains("run/new"));
    get("theirs/run", true);
    EXPECT_EQ(contentsOf(mine + "/run"), contentsOf(theirs + "/run"));
    run("rm -r mine/run/d; mkdir outside; ln -s ../../outside mine/run/d");
    EXPECT_TRUE(mentions(errorOf([this] { get("theirs/run", true); }), {"a link on the other"}));
}

TEST_F(TwoFolders, AHostThatNamesAFileOutsideTheFolderIsRefused)
{
    for (const char* name : {"./run/../../evil", "./other", "/etc/evil"}) {
        const auto host = std::make_shared<ScriptedConnection>();
        host->answer({"find"}, {.out = QByteArrayList{"f 644 1 1 1 1", name, "", ""}.join('\0')});
        EXPECT_TRUE(
            mentions(errorOf([&] { download({host}, "run", request.folder, true, {}, {}); }), {"outside the folder"}));
    }
}

TEST_F(TwoFolders, ALargeDownloadResumes)
{
    run("mkdir theirs; head -c 30M /dev/urandom >theirs/weights");
    std::stop_source stop; // NOLINT(misc-const-correctness)
    EXPECT_THROW(get(
                     "theirs/weights", false,
                     [&stop](qint64 done, qint64) { std::ignore = done > 10 << 20 && stop.request_stop(); },
                     stop.get_token()),
                 Cancelled);
    EXPECT_FALSE(std::filesystem::exists(mine + "/weights"));
    qint64 first = -1;
    get("theirs/weights", false, [&first](qint64 done, qint64) { first = first < 0 ? done : first; });
    EXPECT_GT(first, 10 << 20);
    run("cmp theirs/weights mine/weights; test $(ls -A mine) = weights");
}

TEST_F(TwoFolders, AnUploadTakesIgnoredFilesAndReplacesOnlyIfAsked)
{
    run("cd mine; mkdir d; echo '*' >d/.gitignore; echo 1 | tee d/a >b");
    const auto put = [this](bool replaces) {
        return upload({home.filePath("mine/d"), home.filePath("mine/b")}, {{connection}, request.target}, replaces,
                      [](qint64, qint64) {}, {});
    };
    EXPECT_EQ(put(false).copied, (Paths{"b", "d/.gitignore", "d/a"}));
    run("echo 2 >mine/b");
    EXPECT_THROW(put(false), WouldOverwrite);
    EXPECT_EQ(contentsOf(theirs)["b"], "1\n");
    put(true);
    EXPECT_EQ(contentsOf(theirs), contentsOf(mine));
}

} // namespace rockyard
