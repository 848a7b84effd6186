#pragma once

#include "core/backends/Scheduler.h"

namespace rockyard {

/// Behind a login node, which keeps images as archives in the shared home and runs nothing.
class SlurmScheduler : public Scheduler {
public:
    bool allocates() const override { return true; }
    QString name() const override { return "Slurm"; }
    QStringList engines(const Host& /*host*/) const override { return {}; }
    QString probeScript() const override;
    void completeFacts(HostFacts& facts, const Sections& probe) const override;
    HostFacts factsOfWorker(const HostFacts& host) const override;
    Command engineCall(const Host& host, const EngineFacts& engine, const QString& imageId,
                       const QStringList& arguments) const override;
    Command editsCall(const EngineFacts& engine, const QStringList& containers) const override;
    QString jobScript(const QString& name) const override;
    std::optional<SlurmJob> allocationFor(const Host& host, const SlurmRequest& request) const override;
    TextMap jobFiles(const Job& job, const QString& program) const override;
    void readStatus(Job& job, const Fields& status) const override;
    Diagnosis explainInterruption(const Job& job) const override;
    QString describeWait(const Job& job) const override;
    QString describeAllocation(const Job& job) const override;
};

} // namespace rockyard
