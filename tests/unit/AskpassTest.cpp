#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

// ssh tries whatever the helper gives it, and an empty password when the helper fails.
TEST(Askpass, PassesAnAnswerOnAndEndsItsCallerWhenThereIsNone)
{
    const QTemporaryDir folder;
    writeFile(folder.filePath("askpass"), hostScript("remote/askpass").toUtf8());
    const auto callerSees = [&](const QByteArray& answers) {
        writeFile(folder.filePath("answers"), answers);
        const QString caller = R"sh(printf 'tries [%s]' "$(sh "$0" Password:)")sh";
        return lab::runProgram({"setsid", "--wait", "sh", "-c", caller, folder.filePath("askpass")}).out;
    };
    EXPECT_EQ(callerSees(" a\\b $c \n"), "tries [ a\\b $c ]");
    EXPECT_EQ(callerSees("\n"), "tries []");
    EXPECT_EQ(callerSees(""), "");
}

} // namespace rockyard
