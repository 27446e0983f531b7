#include "ui/inspector/page/about.h"

#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/text_box.h"

#include <QVBoxLayout>

namespace polhode::ui {

About::About(Subject& subject)
    : subject_(subject), title_(new Entry([this](const QString& text) {
          subject_.document().attempt(tr("The title cannot be changed so."), [&] {
              subject_.edit("title", tr("Change title"),
                            [&](Scene& scene) { scene.title = text.trimmed().toStdString(); });
          });
          return true;
      })),
      notes_(new TextBox([this](const std::string& text) {
          subject_.document().attempt(tr("The notes cannot be changed so."), [&] {
              subject_.edit("notes", tr("Change notes"), [&](Scene& scene) { scene.notes = text; });
          });
      })) {
    const auto describe = [](QWidget* editor, const char* key, const QString& name,
                             const QString& tip) {
        editor->setObjectName(key);
        editor->setAccessibleName(name);
        editor->setToolTip(tip);
    };
    describe(title_, "title", tr("Title"), tr("What the scene is called"));
    describe(notes_, "notes", tr("Notes"), tr("What to try, and what to expect, in Markdown"));
    title_->setEmptyText(tr("Title"));
    notes_->setPlaceholderText(tr("Notes"));

    notes_->setFixedHeight(10 * fontMetrics().height());

    connect(title_, &Entry::settled, this, &About::refresh);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(title_);
    column->addWidget(notes_);
}

void About::refresh() {
    const Scene& scene = subject_.document().scene();
    title_->showValue(QString::fromStdString(scene.title));
    notes_->showText(scene.notes);
}

} // namespace polhode::ui
