#pragma once

#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Resolver.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

/// The built-in catalogue, a configuration folder of its own, and short ways from a recipe's lines to its plan.
class Recipes : public testing::Test {
protected:
    Folders folders() const { return {m_home.path(), m_home.path(), m_home.path()}; }
    const Catalog& catalog() const { return m_catalog; }
    Recipe read(const QString& lines, const QString& base = "debian:12") const
    {
        return readRecipe(QString("format: 1\nname: test\nbase: %1\n").arg(base) + lines, "r.yaml", m_catalog);
    }
    Plan plan(const QString& lines, const QString& base = "debian:12") const
    {
        return makePlan(read(lines, base), m_catalog, {{"gfx942"}});
    }
    /// The Dockerfile, and then its steps' scripts.
    QString render(const QString& lines, const Rendering& rendering = {}) const
    {
        const Plan planned = plan(lines);
        const Dockerfile dockerfile = renderDockerfile(planned, planned.unpinnedLock(), rendering);
        return dockerfile.text + dockerfile.stepScripts();
    }
    /// Returns its path.
    QString writeHere(const QString& name, const QByteArray& content) const
    {
        ensureFolder(QFileInfo(m_home.filePath(name)).path());
        writeFile(m_home.filePath(name), content);
        return m_home.filePath(name);
    }
    void addUserFile(const QString& kind, const QString& name, const QByteArray& lines)
    {
        writeHere(kind + '/' + name + ".yaml", "format: 1\nname: " + name.toUtf8() + '\n' + lines);
        m_catalog = Catalog::load(folders());
    }

private:
    QTemporaryDir m_home;
    Catalog m_catalog = Catalog::load(folders());
};

} // namespace rockyard
