#include "core/runs/RunRequest.h"

#include "core/base/Quoting.h"
#include "core/launch/Variables.h"

namespace rockyard {

Variation parseVariation(const QString& text)
{
    static const QRegularExpression comma(R"((?<!\\),)");
    Variation variation{text.section('=', 0, 0).trimmed(), text.section('=', 1).split(comma)};
    for (QString& value : variation.values) {
        value = value.trimmed().replace("\\,", ",");
    }
    if (variation.values.contains(QString())) {
        throw Error(tr("'%1' is not a variable with a list of values.").arg(text.left(200)),
                    tr("Write it as LR=1e-3,1e-4."));
    }
    requireVariableName(variation.name);
    return variation;
}

std::vector<TextMap> combinationsOf(const RunRequest& request)
{
    auto count = static_cast<double>(request.hosts().size());
    for (const Variation& variation : request.each) {
        count *= static_cast<double>(variation.values.size());
        if (std::ranges::count(request.each, variation.name, &Variation::name) > 1) {
            throw Error(tr("%1 is varied twice.").arg(variation.name), tr("Give all its values in one list."));
        }
    }
    if (count > mostRuns) {
        throw Error(tr("That would be %L1 runs, and the limit is %L2.").arg(count, 0, 'f', 0).arg(mostRuns),
                    tr("Give fewer values, or let each run go through several."));
    }
    std::vector<TextMap> combinations(1);
    for (const Variation& variation : request.each) {
        for (TextMap& start : std::exchange(combinations, {})) {
            for (const QString& value : variation.values) {
                start[variation.name] = value;
                combinations.push_back(start);
            }
        }
    }
    return combinations;
}

QStringList shellCommandOf(const QString& text)
{
    return {"/bin/sh", "-c", text};
}

QString describeCommand(const QStringList& command)
{
    const bool isShellText = command.size() == 3 && command[0].section('/', -1) == "sh" && command[1] == "-c";
    return isShellText ? command[2] : shellJoin(command);
}

QString describeCommand(const RunRecord& run)
{
    return run.command.isEmpty() ? run.usualCommand : describeCommand(run.command);
}

QString describeValues(const TextMap& values)
{
    QStringList words;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        words << name + '=' + value;
    }
    return words.join(' ');
}

} // namespace rockyard
