#include "ui/builds/SubmitDialog.h"

#include "core/inventory/Inventory.h"

namespace rockyard {

SubmitDialog::SubmitDialog(Services& services, BuildRequest request, Host host, const Cluster& cluster, QWidget* parent)
    : FormDialog(tr("Build %1 through Slurm on %2").arg(request.recipe.name, host.name), tr("Submit"), parent),
      m_services(services), m_request(std::move(request)), m_host(std::move(host)),
      m_form(new SlurmForm(cluster, m_request.slurm.over(m_host.slurmDefaults)))
{
    setBody({m_form, makeParagraph(tr("It runs on a compute node, with one compiler for each CPU and 2 GB. It asks for "
                                      "no GPU."),
                                   TextStyle::Muted)});
}

void SubmitDialog::submit()
{
    Host changed = m_host;
    changed.slurmDefaults = m_request.slurm = m_form->request();
    finishInTask([&services = m_services, before = m_host,
                  changed](const TaskContext&) { updateHost(services, before, changed); },
                 [this] { Q_EMIT chosen(m_request); });
}

} // namespace rockyard
