#include "core/recipes/Spack.h"

#include "core/base/Yaml.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

#include <QDir>

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

constexpr const char* usualProcessor = "x86_64_v3";
constexpr const char* usualMesa = "~llvm";
constexpr const char* targetVariant = "amdgpu_target=";

// Sets what the image's layout depends on, and fills in the rest only where the user's settings are silent.
void completeEnvironment(YAML::Node spack, const TextMap& options, const QStringList& targets)
{
    for (const QString& spec : options["specs"].split('\n', Qt::SkipEmptyParts)) {
        spack["specs"].push_back(spec.trimmed().toStdString());
    }
    if (!spack["concretizer"]["unify"]) {
        spack["concretizer"]["unify"] = true;
    }
    // A target on one spec does not reach its dependencies.
    if (!targets.isEmpty()) {
        spack["packages"]["all"]["prefer"].push_back(targetVariant + targets.join(',').toStdString());
    }
    // Otherwise Spack compiles for this very processor, and the image may crash on another host.
    if (!spack["packages"]["all"]["target"]) {
        spack["packages"]["all"]["target"].push_back(usualProcessor);
    }
    // HIP needs Mesa for OpenGL's interface alone, and Mesa would bring a second LLVM.
    if (!spack["packages"]["mesa"]) {
        spack["packages"]["mesa"]["prefer"].push_back(usualMesa);
    }
    spack["view"] = "/opt/rocm";
    spack["config"].remove("install_tree");
    spack["config"]["install_tree"]["root"] = "/opt/software";
    if (!spack["repos"]["builtin"]) {
        spack["repos"]["builtin"]["git"] = options["packagesSource"].toStdString();
        spack["repos"]["builtin"]["tag"] = options["packagesTag"].toStdString();
    }
    if (!options["cache"].isEmpty()) {
        spack["mirrors"]["cache"] = options["cache"].toStdString();
    }
}

/// Removes the value at `path`, and the maps that this leaves empty.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the path is long.
void removeSetting(YAML::Node map, const QStringList& path)
{
    const std::string key = path.front().toStdString();
    if (!map.IsMap() || !std::as_const(map)[key]) {
        return;
    }
    if (path.size() > 1) {
        removeSetting(map[key], path.mid(1));
    }
    if (path.size() == 1 || (map[key].IsMap() && map[key].size() == 0)) {
        map.remove(key);
    }
}

QStringList takePreferredTargets(const YamlValue& file, YAML::Node rest)
{
    QStringList targets;
    YAML::Node others(YAML::NodeType::Sequence);
    for (const YamlValue& preference : file["packages"]["all"]["prefer"].items()) {
        if (const QString text = preference.text(); text.startsWith(targetVariant) && !text.contains(' ')) {
            targets << text.section('=', 1).split(',');
            checkAtLine(preference, [&] { std::ranges::for_each(targets, requireTarget); });
        } else {
            others.push_back(text.toStdString());
        }
    }
    removeSetting(rest, {"packages", "all", "prefer"});
    if (others.size() > 0) {
        rest["packages"]["all"]["prefer"] = others;
    }
    return targets;
}

} // namespace

QString writeSpackYaml(const TextMap& options, const QStringList& targets)
{
    YAML::Node file;
    if (const QString config = options["config"]; !config.trimmed().isEmpty()) {
        YamlValue::parse(config, "Spack's option 'config'"); // For its errors and limits.
        file["spack"] = YAML::Load(config.toStdString());
    }
    try {
        completeEnvironment(file["spack"], options, targets);
    } catch (const YAML::Exception& exception) {
        throw Error(tr("Spack's option 'config' does not have the shape of a spack.yaml."),
                    tr("Give the lines that go under 'spack:'. Its concretizer, packages, config, repos and mirrors "
                       "must each hold keys."),
                    exception.what());
    }
    return QString::fromStdString(YAML::Dump(file)) + '\n';
}

Recipe withSpackYaml(Recipe recipe, const QString& text, const QString& origin)
{
    refuseCredentials(text);
    const YamlValue file = YamlValue::parse(text, origin).required("spack", "{specs: [hipblas]}");
    if (recipe.rocm.kind != spackKind) {
        recipe.rocm = {rocmComponentName, spackKind};
    }
    TextMap& options = recipe.rocm.options;
    for (const YamlValue& spec : file.required("specs", "[hipblas]").items()) {
        if (!spec.isScalar() || spec.text().startsWith('$')) {
            throw spec.error(tr("spec matrices, groups and definitions can't be imported."),
                             tr("List each spec on its own."));
        }
    }
    options = {{"specs", file["specs"].texts().join('\n')}};
    YAML::Node rest = YAML::Load(text.toStdString())["spack"];
    if (const QStringList targets = takePreferredTargets(file, rest); !targets.isEmpty()) {
        recipe.targets = targets;
    }
    if (const YamlValue repositories = file["repos"];
        repositories.isMap() && repositories["builtin"].isMap() && repositories["builtin"]["tag"].isSet()) {
        options["packagesTag"] = repositories["builtin"]["tag"].text();
        if (const QString source = repositories["builtin"]["git"].text(); !source.isEmpty()) {
            options["packagesSource"] = source;
        }
        removeSetting(rest, {"repos", "builtin"});
    }
    if (file["mirrors"]["cache"].isScalar()) {
        options["cache"] = file["mirrors"]["cache"].text();
        removeSetting(rest, {"mirrors", "cache"});
    }
    if (const YamlValue unify = file["concretizer"]["unify"]; unify.isScalar() && unify.text() == "true") {
        removeSetting(rest, {"concretizer", "unify"});
    }
    if (file["packages"]["all"]["target"].texts() == QStringList{usualProcessor}) {
        removeSetting(rest, {"packages", "all", "target"});
    }
    if (file["packages"]["mesa"]["prefer"].texts() == QStringList{usualMesa}) {
        removeSetting(rest, {"packages", "mesa", "prefer"});
    }
    for (const QStringList& replaced : {QStringList{"specs"}, {"view"}, {"container"}, {"config", "install_tree"}}) {
        removeSetting(rest, replaced);
    }
    if (rest.size() > 0) {
        options["config"] = QString::fromStdString(YAML::Dump(rest));
    }
    return recipe;
}

Recipe recipeOfSpackYaml(const QString& text, const QString& path)
{
    static const QRegularExpression unfit("[^A-Za-z0-9._-]+");
    const QFileInfo file(path);
    // A Spack environment is named by its folder.
    const QString stem = file.baseName() == "spack" ? file.absoluteDir().dirName() : file.baseName();
    return withSpackYaml({.name = "spack-" + QString(stem).replace(unfit, "-").left(50), .base = "ubuntu:24.04"}, text,
                         path);
}

QString exportSpackYaml(const Plan& plan)
{
    const PlannedComponent* rocm = plan.find(rocmComponentName);
    if (!rocm || plan.recipe.rocm.kind != spackKind) {
        throw Error(tr("%1 does not take ROCm from Spack, so it has no spack.yaml.").arg(plan.recipe.name),
                    tr("Start from a starter recipe such as spack-hipblas."));
    }
    return writeSpackYaml(rocm->options, plan.targets);
}

} // namespace rockyard
