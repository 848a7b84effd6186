#include "core/model/JobFormat1.h"

#include "core/base/Json.h"

#include <QRegularExpression>

namespace rockyard {

void upgradeFormat1Record(Json& record)
{
    if (record.contains("diagnosis")) {
        record["diagnosis"].merge_patch(
            {{"step", record.value("failedStep", Json())}, {"row", record.value("failedRow", Json())}});
    }
    record.merge_patch({{"format", 2}, {"folderFormat", 1}, {"kind", "build"}, {"build", record}});
}

QString keyOfFormat1Heading(const QString& heading)
{
    static const std::vector<std::pair<QRegularExpression, QString>> keys{
        {QRegularExpression("^Pulling .*"), "pull"},
        {QRegularExpression("^Inspecting .*"), "base"},
        {QRegularExpression("^Fetching .*"), "fetch"},
        {QRegularExpression("^Reusing .*"), "cache"},
        {QRegularExpression("^Waiting .*"), "queue"},
        {QRegularExpression("^Building$"), "build"},
        {QRegularExpression("^Checking the image$"), "check"},
        {QRegularExpression(R"(^Check (\d+(?: passed| failed| skipped)?).*)"), R"(check \1)"},
        {QRegularExpression("^Tagging .*"), "tag"},
        {QRegularExpression("^Build (succeeded|failed|cancelled)$"), R"(\1)"}};
    const auto found = std::ranges::find_if(keys, [&heading](const auto& key) { return heading.contains(key.first); });
    return found == keys.end() ? QString() : QString(heading).replace(found->first, found->second);
}

} // namespace rockyard
