#include "ui/studies/sweep/column_list.h"

#include "ui/kit/entry.h"
#include "ui/kit/reason_label.h"

#include <QVBoxLayout>

namespace polhode::ui {

ColumnList::ColumnList(ReasonLabel& reason,
                       std::function<void(const std::vector<Calculation>&)> take)
    : reason_(reason), take_(std::move(take)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    showColumns();
}

void ColumnList::setColumns(std::vector<Calculation> columns) {
    columns_ = std::move(columns);
    showColumns();
}

bool ColumnList::commit(std::size_t index, const QString& text) {
    std::vector<Calculation> changed = columns_;
    changed.resize(std::max(changed.size(), index + 1));
    changed[index] = Calculation::from(text.toStdString());
    std::erase(changed, Calculation());
    return reason_.attempt([&] {
        take_(changed);
        columns_ = std::move(changed);
    });
}

void ColumnList::showColumns() {
    while (boxes_.size() <= columns_.size()) {
        const std::size_t index = boxes_.size();
        Entry* box = boxes_.emplace_back(
            new Entry([this, index](const QString& text) { return commit(index, text); }));
        box->setObjectName(QString("column-%1").arg(index + 1));
        box->setAccessibleName(tr("Calculated column %1").arg(index + 1));
        box->setEmptyText(tr("Calculated column, such as T2 = period^2"));
        box->setToolTip(
            tr("A formula of the measures, each by its statistic: final, max, period, and so on,\n"
               "with final2 for a second one. It may also name parameters, properties and earlier "
               "columns.\n"
               "Empty the box to drop the column."));
        connect(box, &Entry::settled, this, &ColumnList::showColumns);
        layout()->addWidget(box);
    }
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        boxes_[i]->showValue(i < columns_.size() ? QString::fromStdString(columns_[i].text())
                                                 : QString());
        boxes_[i]->setHidden(i > columns_.size());
    }
}

} // namespace polhode::ui
