#pragma once

#include "physics/io/scene_file.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/inspector.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QUndoStack>

namespace polhode::ui {

/// A shown inspector of a document, for a test to derive from. Its widgets are found by name.
class InspectorRig {
protected:
    /// Selects nothing.
    void open(const Scene& scene) {
        inspector_.reset();
        document_ = std::make_unique<Document>();
        document_->load(scene);
        inspector_ = std::make_unique<Inspector>(*document_);
        inspector_->show();
    }

    /// Selects the top.
    void openABallAndATop() {
        open(parseScene(R"({
            "bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 0.1},
                        "position": [5, 0.123456789012345, 0], "rigidbody": {}}],
            "tops": [{"name": "red", "spin": "8000 rpm"}]})"));
        document_->selection().set({top().id});
    }

    static constexpr int patienceMs = 60'000;

    template <class Widget = QLineEdit>
    Widget* find(const QString& name) const {
        auto* widget = inspector_->findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("the inspector has no %s", qPrintable(name));
        }
        return widget;
    }

    void type(const QString& name, const QString& text) const {
        QTest::keyClick(find(name), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(find(name), Qt::Key_Delete);
        QTest::keyClicks(find(name), text);
    }

    void enter(const QString& name, const QString& text) const {
        type(name, text);
        QTest::keyClick(find(name), Qt::Key_Return);
    }

    QString reasons() const {
        QString text;
        for (const QLabel* label : inspector_->findChildren<QLabel*>("reason")) {
            text += label->isHidden() ? "" : label->text();
        }
        return text;
    }

    bool runTo(double time) const {
        document_->run().runTo(time);
        return waitForRun();
    }

    bool waitForRun() const {
        return QTest::qWaitFor([this] { return document_->run().isIdle(); }, patienceMs);
    }

    void choose(const QString& name, const QString& text) const {
        auto* box = find<QComboBox>(name);
        box->setCurrentIndex(box->findText(text));
        Q_EMIT box->activated(box->currentIndex());
    }

    void click(const QString& name) const { find<QAbstractButton>(name)->click(); }

    const Top& top() const { return document_->scene().tops.at(0); }
    const Body& ball() const { return document_->scene().bodies.at(0); }

    Document& document() const { return *document_; }
    Inspector& inspector() const { return *inspector_; }

private:
    std::unique_ptr<Document> document_;
    std::unique_ptr<Inspector> inspector_;
};

} // namespace polhode::ui
