#pragma once

#include "core/base/Text.h"
#include "core/model/Host.h"
#include "core/model/HostFacts.h"
#include "core/model/Job.h"
#include "core/remote/Command.h"

namespace rockyard {

/// The part of a backend that decides where and when work runs. It is known from a host's settings, before any probe.
/// This one is the host itself, which starts all at once.
class Scheduler {
public:
    Scheduler() = default;
    virtual ~Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)

    /// Work waits in its queue, and gets what it has asked for on another machine. Nothing of it outlasts that.
    virtual bool allocates() const { return false; }
    /// Empty unless it allocates.
    virtual QString name() const { return {}; }

    /// Those to look for on the host.
    virtual QStringList engines(const Host& host) const;
    /// Goes before a probe's script, and completeFacts reads what it prints.
    virtual QString probeScript() const { return {}; }
    virtual void completeFacts(HostFacts& /*facts*/, const Sections& /*probe*/) const {}
    /// Of the machine that does the work.
    virtual HostFacts factsOfWorker(const HostFacts& host) const { return host; }

    /// Calls an engine that has that image and can start containers.
    virtual Command engineCall(const Host& host, const EngineFacts& engine, const QString& imageId,
                               const QStringList& arguments) const;
    /// Has builds/edits.sh look into those of the user's containers that have one of these names.
    virtual Command editsCall(const EngineFacts& engine, const QStringList& containers) const;

    /// The named script, after those that tell it where jobs are kept and what runs them.
    virtual QString jobScript(const QString& name) const;
    /// What a job is to wait for. Throws for a request that nobody would read.
    virtual std::optional<SlurmJob> allocationFor(const Host& host, const SlurmRequest& request) const;
    /// For a job's folder: run.sh, made of the named script, and what it takes to submit that.
    virtual TextMap jobFiles(const Job& job, const QString& program) const;
    virtual void readStatus(Job& /*job*/, const Fields& /*status*/) const {}
    /// Why a job has ended without an outcome.
    virtual Diagnosis explainInterruption(const Job& job) const;
    virtual QString describeWait(const Job& job) const;
    /// "Job 12 on node3". Empty unless it allocates.
    virtual QString describeAllocation(const Job& /*job*/) const { return {}; }
};

const Scheduler& schedulerOf(const Host& host);
const Scheduler& schedulerOf(const HostFacts& host);
const Scheduler& schedulerOf(const Job& job);

} // namespace rockyard
