#include "core/base/Scripts.h"
#include "tests/gtest/Matchers.h"

#include <QDirIterator>

namespace rockyard {

TEST(Scripts, EachLoadsWithWhatItRequiresAndIsWholeShell)
{
    int count = 0;
    for (QDirIterator files(":/scripts", {"*.sh"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();
         ++count) {
        const QString name = files.next().section('/', 2).chopped(3);
        EXPECT_TRUE(exitsWith(lab::runProgram({"sh", "-n"}, hostScript(name).toUtf8()), 0)) << name.toStdString();
    }
    EXPECT_GT(count, 50);
}

TEST(Scripts, WhatSeveralRequireComesOnceAndFirst)
{
    const QString script = hostScripts({"slurm/jobs", "jobs/status"});
    EXPECT_TRUE(script.startsWith(hostScript("jobs/folder")));
    EXPECT_EQ(script.count("identity_of() {"), 1);
    EXPECT_FALSE(script.contains("# requires"));
}

} // namespace rockyard
