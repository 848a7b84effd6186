#include "core/recipes/Placeholders.h"

#include "core/base/Quoting.h"
#include "core/base/Text.h"
#include "core/base/Yaml.h"
#include "core/recipes/Mirrors.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Spack.h"
#include "core/recipes/Validation.h"

#include <QProcess>

namespace rockyard {
namespace {

// A target that the table lacks is a family of its own.
QStringList familiesOf(const QStringList& targets, const QString& table)
{
    static const QMap<QString, TextMap> tables = [] {
        const YamlValue file = YamlValue::load(":/families.yaml");
        return QMap<QString, TextMap>{{"builds", readTextMap(file["builds"])},
                                      {"downloads", readTextMap(file["downloads"])}};
    }();
    QStringList families;
    for (const QString& target : targets) {
        families << tables[table].value(target, tables["builds"].value(target, target));
    }
    families.removeDuplicates();
    return families;
}

class Filler {
public:
    Filler(const PlannedComponent& component, const Plan& plan) : m_component(component), m_plan(plan)
    {
        const QStringList& targets = plan.targets;
        const PlannedComponent* rocm = plan.find(rocmComponentName);
        const QStringList downloads = familiesOf(targets, "downloads");
        m_values = {{"name", {component.name}},
                    {"version", {component.version}},
                    {"targets", targets},
                    {"targets.semicolons", {targets.join(';')}},
                    {"targets.commas", {targets.join(',')}},
                    {"targets.devices", {targets.isEmpty() ? "" : "device-" + targets.join(",device-")}},
                    {"families", {familiesOf(targets, "builds").join(';')}},
                    {"family", {downloads.size() == 1 ? downloads.front() : "multiarch"}},
                    {"rocm.version", {component.name == rocmComponentName ? component.version : plan.rocmVersion()}},
                    {"rocm.source", {rocm ? rocm->source : QString()}}};
        for (const EntryOption& option : component.entry.options) {
            const QString value = component.options[option.name];
            m_values["option." + option.name] = {value};
            m_values["words." + option.name] = option.type == EntryOption::Type::List
                                                   ? value.split('\n', Qt::SkipEmptyParts)
                                                   : QProcess::splitCommand(value);
        }
        m_values["source"] = {text(component.source)};
    }

    QString text(const QString& pattern) const
    {
        return fill(pattern, [](const QStringList& words) { return words.join(' '); });
    }
    QString command(const QString& pattern) const { return fill(pattern, shellJoin); }

private:
    // One pass, so that a value which looks like a placeholder stays text.
    QString fill(const QString& pattern, QString (*join)(const QStringList&)) const
    {
        static const QRegularExpression placeholder(R"(\{\{(\w[\w.-]*)\}\})");
        const QString filled = replaceMatches(pattern, placeholder, [&](const QRegularExpressionMatch& match) {
            if (match.captured(1) == "spackYaml") {
                return join({writeSpackYaml(m_component.options, m_plan.targets)});
            }
            if (!m_values.contains(match.captured(1))) {
                throw Error(tr("The catalogue entry %1 uses %2, which is not a known placeholder.")
                                .arg(m_component.entry.name, match.captured()),
                            suggestion(match.captured(1), m_values.keys()));
            }
            return join(m_values[match.captured(1)]);
        });
        return throughMirrors(filled, m_plan.recipe.mirrors);
    }

    const PlannedComponent& m_component;
    const Plan& m_plan;
    QMap<QString, QStringList> m_values;
};

} // namespace

void fillPlaceholders(PlannedComponent& component, const Plan& plan)
{
    const Filler filler(component, plan);
    const auto asText = [&](QString& text) { text = filler.text(text); };
    const auto asCommand = [&](QString& command) { command = filler.command(command); };
    CatalogEntry& entry = component.entry;
    if (component.version.isEmpty() && component.source.contains("{{version}}")) {
        throw Error(tr("The source of %1 has {{version}} in it, and there is no version.").arg(component.name),
                    tr("Give the component a Version (YAML key 'version')."));
    }
    for (QStringList* commands :
         {&entry.setUp, &entry.prepare, &entry.build, &entry.preview, &entry.uninstall, &entry.install}) {
        std::ranges::for_each(*commands, asCommand);
    }
    for (auto* needs : {&entry.packages, &entry.buildPackages, &entry.sourcePackages}) {
        std::ranges::for_each(*needs, asCommand, &PackageNeed::unless);
    }
    std::ranges::for_each(entry.checks, asCommand, &Check::command);
    std::ranges::for_each(entry.checks, asText, &Check::name);
    asCommand(entry.versionCommand);
    asCommand(entry.warningCommand);
    for (TextMap* variables : {&entry.env, &entry.buildEnv}) {
        for (auto variable = variables->begin(); variable != variables->end(); ++variable) {
            asText(*variable);
            requireVariable(variable.key(), *variable);
        }
    }
    for (QString* text :
         {&component.source, &entry.releases.url, &entry.note, &entry.refusal.problem, &entry.refusal.advice}) {
        asText(*text);
    }
    if (component.isFetched()) {
        requireComponentSource(component.source);
    }
}

} // namespace rockyard
