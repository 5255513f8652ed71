// This page answered a POST. Giving its history entry an ordinary address keeps Back, a reload and
// a change of language from sending the form again.
history.replaceState(null, "", document.currentScript?.dataset.address);
