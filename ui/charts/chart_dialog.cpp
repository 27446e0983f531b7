#include "ui/charts/chart_dialog.h"

#include "physics/run/channels.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>

namespace polhode::ui {

ChartDialog::ChartDialog(ChartPanel& panel, Chart& chart)
    : QDialog(&panel), panel_(panel), chart_(chart), form_(new QFormLayout(this)),
      reason_(new ReasonLabel), title_(new QLineEdit(chart.title())) {
    setWindowTitle(tr("Chart"));
    setAttribute(Qt::WA_DeleteOnClose);
    connect(&chart, &QObject::destroyed, this, &QDialog::reject);
    title_->setObjectName("chart-title");
    title_->selectAll();
    form_->addRow(tr("&Title"), title_);

    const ChartSettings& settings = chart.settings();
    for (const Curve& curve : chart.curves()) {
        const QString name =
            QString::fromStdString(channelName(panel.document().scene(), curve.channel));
        const bool named = std::ranges::count(settings.labels, std::vector{curve.channel},
                                              &CurveLabel::channel) > 0;
        auto* box = new QLineEdit(named ? curve.label : QString());
        box->setObjectName("label:" + name);
        box->setAccessibleName(name);
        box->setPlaceholderText(named ? tr("automatic") : curve.label);
        form_->addRow(plainLabel(name), box);
        labels_.emplace_back(curve.channel, box);
    }
    const Drawing drawing = chart.drawing();
    vertical_ = addLimits("vertical", tr("Vertical axis"), settings.vertical,
                          drawing.curves.empty() ? Unit() : drawing.curves.front()->unit);
    horizontal_ =
        addLimits("horizontal", tr("Horizontal axis"), settings.horizontal, drawing.acrossUnit);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form_->addRow(reason_);
    form_->addRow(buttons);
}

ChartDialog::LimitEntries ChartDialog::addLimits(const QString& name, const QString& label,
                                                 const AxisLimits& limits, const Unit& unit) {
    auto* line = new QHBoxLayout;
    const auto addEnd = [&](const QString& end, const QString& title, std::optional<double> si) {
        auto* entry =
            new QuantityEntry(title.arg(label), tr("Leave it empty to fit the curves"), *reason_);
        entry->setObjectName(name + '.' + end);
        entry->setEmptyText(tr("automatic"));
        entry->setUnit(unit);
        entry->setQuantity(si);
        line->addWidget(entry);
        return entry;
    };
    QuantityEntry* from = addEnd("from", tr("%1, from"), limits.from);
    line->addWidget(plainLabel(tr("to")));
    QuantityEntry* to = addEnd("to", tr("%1, to"), limits.to);
    form_->addRow(label, line);
    return {from, to};
}

AxisLimits ChartDialog::LimitEntries::limits() const {
    const AxisLimits typed{from->quantity(), to->quantity()};
    if (typed.from.value_or(-infinity) >= typed.to.value_or(infinity)) {
        to->setFocus();
        throw InputError("", tr("An axis must end above where it starts").toStdString());
    }
    return typed;
}

void ChartDialog::accept() {
    reason_->attempt([this] {
        ChartSettings edited = chart_.settings();
        edited.title = title_->text().trimmed().toStdString();
        edited.vertical = vertical_.limits();
        edited.horizontal = horizontal_.limits();
        edited.labels.clear();
        for (const auto& [channel, box] : labels_) {
            if (const QString text = box->text().trimmed(); !text.isEmpty()) {
                edited.labels.push_back({{channel}, text.toStdString()});
            }
        }
        panel_.change(chart_, tr("Change chart"),
                      [&](ChartSettings& settings) { settings = edited; });
        QDialog::accept();
    });
}

} // namespace polhode::ui
